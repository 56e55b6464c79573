"""The points that the DRSs lose, by cause, before merging and after it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...drs import Drs
from ...scoring import Loss, losses
from ...scoring.facts import Fact
from ..boxes import clause_text
from ..scores import loss_table
from ..tables import Table
from .analysis import ReportEntry
from .naming import upright
from .sections import ALL, Facets, Linked, Section
from .summaries import BeforeAndAfter

BEFORE, AFTER = "before merging", "after merging"


class LossLine(NamedTuple):
    """One cause in one document, with the clauses behind it."""

    cause: str
    predicted: str
    gold: str
    times: list[str]

    def facets(self) -> Facets:
        return {"loss": [self.cause], "when": self.times}


class LostPoints:
    def __init__(self, entries: Sequence[ReportEntry], gain: BeforeAndAfter) -> None:
        self._golds = {one.number: one.verdict.gold for one in entries if one.verdict}
        scored = [one for one in entries if one.verdict]
        self._losses: dict[str, dict[int, list[Loss]]] = {}
        for time, score in (BEFORE, gain.before), (AFTER, gain.after):
            pairs = [(_version(one, time), self._golds[one.number]) for one in scored]
            self._losses[time] = dict(zip(self._golds, losses(score, pairs), strict=True))

    def section(self) -> Section:
        columns = {time: list(documents.values()) for time, documents in self._losses.items()}
        counts = {time: _documents_by_cause(documents) for time, documents in columns.items()}
        table = loss_table(columns)
        rows = []
        for row in table.rows:
            cause = ALL if row is table.rows[-1] else str(row[0])
            filters = [{"loss": cause, "when": time} for time in columns]
            found = [Linked(counts[one["when"]][cause], one) for one in filters]
            points = (
                count._replace(value=cell) if count.value else cell
                for count, cell in zip(found, row[1:], strict=True)
            )
            rows.append([row[0], *points, *found])
        note = (
            "The gap between F1 and 100, and the number of documents that each cause touches. "
            "A repaired DRS's remaining mistakes count under their own causes."
        )
        header = [*table.header, "documents before", "documents after"]
        return Section("loss", "Points lost", note, Table(header, rows))

    def lines(self, entry: ReportEntry) -> list[LossLine]:
        """A loss that merging leaves as it was has one line."""
        times: dict[tuple[str, str, str], list[str]] = {}
        for time, documents in self._losses.items():
            for loss in documents.get(entry.number, ()):
                ours = _clauses(loss.predicted, _version(entry, time))
                theirs = _clauses(loss.gold, self._golds[entry.number])
                times.setdefault((loss.label, ours, theirs), []).append(time)
        return [LossLine(*key, found) for key, found in times.items()]


def _version(entry: ReportEntry, time: str) -> Drs:
    return entry.parsed if time == BEFORE else entry.merged.drs


def _documents_by_cause(documents: Sequence[Sequence[Loss]]) -> Counter[str]:
    counts = Counter(loss.label for document in documents for loss in document)
    counts[ALL] = sum(map(bool, documents))
    return counts


def _clauses(facts: Sequence[Fact], drs: Drs) -> str:
    texts = (
        f"{fact.name}({', '.join(fact.variables)})"
        if fact.clause is None
        else clause_text(upright(drs.clauses[fact.clause]))
        for fact in facts
    )
    return ", ".join(dict.fromkeys(texts))
