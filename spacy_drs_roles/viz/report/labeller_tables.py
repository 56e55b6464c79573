"""The labeller's mistakes as tables."""

from collections import Counter
from collections.abc import Sequence

from ..tables import Table
from .mistakes import ErrorSource, Judgement
from .sections import Facets, Linked, Section, share

ROLES_IN_MATRIX = 12
NO_ROLE, OTHER_ROLE, OTHER_RIGHT = "(none)", "(other)", "(other, right)"


class Confusions:
    """The most frequent roles have a row and a column each, and the others share one."""

    def __init__(self, judgements: Sequence[Judgement]) -> None:
        self.judgements = judgements
        roles = Counter(role for one in judgements for role in (one.predicted, one.gold) if role)
        self.named = sorted(role for role, _ in roles.most_common(ROLES_IN_MATRIX))
        self.has_others = len(roles) > len(self.named)

    def facets(self, judgement: Judgement) -> Facets:
        row, column = self._cell(judgement)
        return {
            "predicted": [row],
            "gold": [column],
            "among": [source.value[1] for source in judgement.risks],
            "source": [source.value[0] for source in judgement.sources],
        }

    def matrix(self) -> Section:
        counts = Counter(map(self._cell, self.judgements))
        rows = [*self.named, *[OTHER_ROLE] * self.has_others, NO_ROLE]
        columns = [*rows, *[OTHER_RIGHT] * self.has_others]

        def cell(row: str, column: str) -> Linked:
            is_right = column == OTHER_RIGHT or (row == column and row in self.named)
            filters = {"predicted": row, "gold": column}
            return Linked(counts[row, column], filters, "right" if is_right else "confused")

        note = (
            "The labeller's roles (rows) against those of the gold DRSs (columns) for the same two "
            f"words. {NO_ROLE} as a row holds missed roles, and as a column extra ones."
        ) + f" Rarer roles that are right have the column {OTHER_RIGHT}." * self.has_others
        cells = [[row, *(cell(row, column) for column in columns)] for row in rows]
        table = Table(["predicted / gold", *columns], cells)
        return Section("confusion", "Confusion matrix", note, table)

    def _cell(self, judgement: Judgement) -> tuple[str, str]:
        row, column = (
            NO_ROLE if role is None else role if role in self.named else OTHER_ROLE
            for role in (judgement.predicted, judgement.gold)
        )
        return row, OTHER_RIGHT if judgement.is_right and row == OTHER_ROLE else column


def error_sources(judgements: Sequence[Judgement]) -> Section:
    rows = []
    for source in ErrorSource:
        title, exposed = source.value
        at_risk = sum(source in one.risks for one in judgements)
        wrong = [one for one in judgements if source in one.sources]
        counts = Linked(at_risk, {"among": exposed}), Linked(len(wrong), {"source": title})
        example = str(wrong[0]) if wrong else ""
        rows.append([title, example, exposed, *counts, share(len(wrong), at_risk)])
    mistakes = sum(one.predicted not in (None, one.gold) for one in judgements)
    missed = sum(one.predicted is None for one in judgements)
    note = (
        f"The labeller's wrong or extra roles: {mistakes:,}; missed ones: {missed:,}. "
        "A mistake can count under several sources, or under none."
    )
    header = ["source", "example", "among", "predicted", "errors", "errors (%)"]
    return Section("error-sources", "Sources of error", note, Table(header, rows, 3))
