"""The tables of a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...drs import Link, Notation
from ...merge import Edit
from ...scoring import Counts, Difference, Score, compare
from ..scores import runs_table
from ..tables import Table, percent
from .analysis import Document, Effect, Verdict
from .mistakes import Judgement, Source

ROLES_IN_MATRIX = 12
NO_ROLE, OTHER_ROLE = "(none)", "(other)"


class Section(NamedTuple):
    name: str  # of its exported files
    title: str
    note: str
    table: Table


class Gain(NamedTuple):
    before: Score
    after: Score
    difference: Difference


def measure_gain(verdicts: Sequence[Verdict], seed: int) -> Gain:
    notation = next((one.gold.notation for one in verdicts if one.gold.clauses), Notation.CLAUSES)
    before = Score(notation, [one.before for one in verdicts])
    after = Score(notation, [one.after for one in verdicts])
    return Gain(before, after, compare([after], [before], seed))


def summaries(documents: Sequence[Document], gain: Gain | None) -> Iterator[Section]:
    if gain:
        yield from _scores(gain)
    edits = [pair for document in documents for pair in document.judged_edits()]
    note = "Precision is helped ÷ (helped + harmed), by the document's F1 after each edit."
    note = note if gain else ""
    by_kind = _edits("kind", edits, lambda edit: [edit.kind], bool(gain))
    yield Section("edits-by-kind", "Edits by kind", note, by_kind)
    by_role = _edits("role", edits, _roles_written, bool(gain))
    note = "An edit counts under each role that it writes; a deletion under the one it removes."
    yield Section("edits-by-role", "Edits by role", note, by_role)
    if gain:
        judgements = [one for d in documents if d.verdict for one in d.verdict.judgements]
        if judgements:
            yield _confusion(judgements)
            yield _sources(judgements)
        yield _roles(gain)


def listings(documents: Sequence[Document]) -> Iterator[Section]:
    """The long tables: a row for each document, and for each edit."""
    has_gold = any(document.verdict for document in documents)
    header = ["document", "text", "status", "edits", "F1 before", "F1 after"]
    rows: Sequence[Sequence[object]] = [
        [one.name, one.labelling.text, one.status, len(one.merged.edits), *f1_scores(one)]
        for one in documents
    ]
    yield Section("documents", "Documents", "", _cut(header, rows, 6 if has_gold else 4, 3))
    header = ["document", "kind", "before", "after", "reason", "confidence", "effect"]
    rows = [
        [one.name, edit.kind, written(edit.before), written(edit.after), edit.reason]
        + ["" if edit.confidence is None else f"{edit.confidence:.2f}", effect or ""]
        for one in documents
        for edit, effect in one.judged_edits()
    ]
    yield Section("edits", "Edits", "", _cut(header, rows, 7 if has_gold else 6, 5))


def f1_scores(document: Document) -> list[str]:
    verdict = document.verdict
    return (
        [percent(one.counts.f1) for one in (verdict.before, verdict.after)] if verdict else ["", ""]
    )


def written(links: Iterable[Link]) -> str:
    return ", ".join(f"{name}({source}, {target})" for name, source, target in links)


def _cut(header: list[str], rows: Sequence[Sequence[object]], columns: int, labels: int) -> Table:
    return Table(header[:columns], [row[:columns] for row in rows], labels)


def _scores(gain: Gain) -> Iterator[Section]:
    is_sbn = gain.before.notation is Notation.SBN
    table = runs_table([("before merging", gain.before), ("after merging", gain.after)])
    note = "The mean Smatch F1 of the PMB's evaluator." if is_sbn else "Counter's micro F1."
    if unproved := max(gain.before.unproved, gain.after.unproved):
        note += f" Documents whose mapping is not proved optimal: {unproved}."
    yield Section("scores", "Scores", note, table._replace(header=["DRSs", *table.header[1:]]))
    *points, p_value = gain.difference
    row = ["F1", *(f"{100 * share:+.2f}" for share in points), f"{p_value:.4f}"]
    note = "The interval is a paired bootstrap over documents; p is from a permutation test."
    yield Section("gain", "Gain", note, Table(["score", "gain", "95% from", "to", "p"], [row]))


def _roles_written(edit: Edit) -> Iterable[str]:
    return dict.fromkeys(link.name for link in edit.after or edit.before)


def _edits(
    title: str,
    edits: Sequence[tuple[Edit, Effect | None]],
    groups: Callable[[Edit], Iterable[str]],
    has_gold: bool,
) -> Table:
    effects: dict[str, Counter[Effect | None]] = {}
    for edit, effect in edits:
        for group in groups(edit):
            effects.setdefault(group, Counter())[effect] += 1
    ranked = sorted(effects.items(), key=lambda item: (-item[1].total(), item[0]))
    rows: list[list[object]] = [
        [name, count.total(), *(count[effect] for effect in Effect)]
        + [_share(count[Effect.HELPED], count[Effect.HELPED] + count[Effect.HARMED])]
        for name, count in [*ranked, ("all", Counter(effect for _, effect in edits))]
    ]
    return _cut([title, "edits", *Effect, "precision (%)"], rows, 6 if has_gold else 2, 1)


def _share(part: int, whole: int) -> str:
    return percent(part / whole, 1) if whole else "–"


def _confusion(judgements: Sequence[Judgement]) -> Section:
    frequency = Counter(role for one in judgements for role in (one.predicted, one.gold) if role)
    shown = sorted(role for role, _ in frequency.most_common(ROLES_IN_MATRIX))

    def name(role: str | None) -> str:
        return NO_ROLE if role is None else role if role in shown else OTHER_ROLE

    counts = Counter((name(one.predicted), name(one.gold)) for one in judgements)
    names = [*shown, *[OTHER_ROLE] * (len(frequency) > len(shown)), NO_ROLE]
    rows = [[row, *(counts[row, column] for column in names)] for row in names]
    note = (
        "The labeller's roles (rows) against those of the gold DRSs (columns) for the same two "
        f"words. {NO_ROLE} as a row holds missed roles, and as a column extra ones."
    )
    return Section("confusion", "Confusion matrix", note, Table(["predicted / gold", *names], rows))


def _sources(judgements: Sequence[Judgement]) -> Section:
    rows = []
    for source in Source:
        title, exposed = source.value
        at_risk = sum(source in one.risks for one in judgements)
        wrong = [one for one in judgements if source in one.sources]
        example = str(wrong[0]) if wrong else ""
        rows.append([title, example, exposed, at_risk, len(wrong), _share(len(wrong), at_risk)])
    mistakes = sum(one.predicted not in (None, one.gold) for one in judgements)
    missed = sum(one.predicted is None for one in judgements)
    note = (
        f"The labeller's wrong or extra roles: {mistakes:,}; missed ones: {missed:,}. "
        "A mistake can count under several sources, or under none."
    )
    header = ["source", "example", "among", "predicted", "errors", "errors (%)"]
    return Section("error-sources", "Sources of error", note, Table(header, rows, 3))


def _roles(gain: Gain) -> Section:
    before, after = gain.before.by_role(), gain.after.by_role()
    rows = []
    for role in before | after:
        old, new = before.get(role, Counts()), after.get(role, Counts())
        change = f"{100 * (new.f1 - old.f1):+.2f}"
        rows.append([role, new.gold, percent(old.f1), percent(new.f1), change])
    header = ["role", "gold", "F1 before", "F1 after", "gain"]
    note = "The roles of the DRSs, as the scorer counts them."
    return Section("roles", "Scores by role", note, Table(header, rows))
