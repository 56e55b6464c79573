"""The scores and the edits as tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...drs import Notation
from ...merge import Edit
from ...scoring import Counts, Difference, Score, compare
from ...scoring.significance import p_value_text
from ...scoring.totals import compare_all
from ..scores import runs_table
from ..tables import Table, percent
from .analysis import ReportEntry, Verdict
from .effects import Effect
from .naming import role_name, roles_in, written
from .sections import ALL, Facets, Linked, Section, share


class BeforeAndAfter(NamedTuple):
    """The whole output before and after merging."""

    before: Score
    after: Score
    difference: Difference


def measure_gain(verdicts: Sequence[Verdict], strict: bool, seed: int) -> BeforeAndAfter:
    notation = next((one.gold.notation for one in verdicts if one.gold.clauses), Notation.CLAUSES)
    before = Score(notation, [one.before for one in verdicts], strict)
    after = Score(notation, [one.after for one in verdicts], strict)
    return BeforeAndAfter(before, after, compare([after], [before], seed))


def score_sections(gain: BeforeAndAfter) -> Iterator[Section]:
    table = runs_table([("before merging", gain.before), ("after merging", gain.after)])
    note = f"The {gain.before.mode.description}."
    if unproved := max(gain.before.unproved, gain.after.unproved):
        note += f" Documents whose mapping is not proved optimal: {unproved}."
    table = table._replace(header=["DRSs", *table.header[1:]])
    yield Section("scores", "Scores", note, table, is_turned=True)
    row = ["F1", *_difference_cells(gain.difference)]
    note = "The interval is a paired bootstrap over documents; p is from a permutation test."
    yield Section("gain", "Gain", note, Table(["score", "gain", "95% from", "to", "p"], [row]))


def stage_gains(verdicts: Sequence[Verdict], gain: BeforeAndAfter, seed: int) -> Section:
    effects = Counter(pair for verdict in verdicts for pair in verdict.stage_effects().items())
    stages = list(verdicts[0].stages)
    scores = [
        gain.before._replace(documents=[verdict.stages[stage] for verdict in verdicts])
        for stage in stages
    ]
    steps = [([after], [before]) for before, after in pairwise([gain.before, *scores])]
    rows = []
    for stage, score, difference in zip(stages, scores, compare_all(steps, seed), strict=True):
        counts = (
            Linked(effects[stage, effect], {"stage": f"{stage} {effect}"})
            for effect in (Effect.HELPED, Effect.HARMED)
        )
        rows.append([stage, percent(score.f1), *_difference_cells(difference), *counts])
    header = ["stage", "F1", "gain", "95% from", "to", "p", "helped", "harmed"]
    note = (
        "Each row adds a stage's edits to those above it, as --edits would. "
        "The last two columns count documents."
    )
    return Section("stages", "Gain by stage", note, Table(header, rows))


def _difference_cells(difference: Difference) -> list[str]:
    *points, p_value = difference
    return [*(f"{100 * share:+.2f}" for share in points), p_value_text(p_value)]


def role_scores(gain: BeforeAndAfter) -> Section:
    before, after = gain.before.by_role(), gain.after.by_role()
    rows = []
    for role in before | after:
        old, new = before.get(role, Counts()), after.get(role, Counts())
        name = Linked(role_name(role), {"role": role_name(role)})
        change = f"{100 * (new.f1 - old.f1):+.2f}"
        rows.append([name, new.gold, percent(old.f1), percent(new.f1), change])
    header = ["role", "gold", "F1 before", "F1 after", "gain"]
    note = "The roles of the DRSs, as the scorer counts them. Each leads to its edits and mistakes."
    return Section("roles", "Scores by role", note, Table(header, rows))


def edit_facets(edit: Edit, effect: Effect | None) -> Facets:
    roles = roles_in(edit.after or edit.before, edit.kind)
    return {"kind": [edit.kind], "effect": [effect] if effect else [], "writes": roles}


def edits_by_kind(edits: Sequence[Facets], has_gold: bool) -> Section:
    note = "Precision is helped ÷ (helped + harmed), by the document's F1 after each edit."
    table = _edits("kind", "kind", edits, has_gold)
    return Section("edits-by-kind", "Edits by kind", note if has_gold else "", table)


def edits_by_role(edits: Sequence[Facets], has_gold: bool) -> Section:
    note = "An edit counts under each role that it writes; a deletion under the one it removes."
    table = _edits("role", "writes", edits, has_gold)
    return Section("edits-by-role", "Edits by role", note, table)


def listings(entries: Sequence[ReportEntry], has_gold: bool) -> Iterator[Section]:
    """The long tables: a row for each document, and for each edit."""
    header = ["document", "text", "status", "edits", "F1 before", "F1 after"]
    rows: Sequence[Sequence[object]] = [
        [one.name, one.labelling.text, one.status, len(one.merged.edits), *f1_scores(one)]
        for one in entries
    ]
    yield Section("documents", "Documents", "", _cut(header, rows, 6 if has_gold else 4, 3))
    header = ["document", "kind", "before", "after", "reason", "confidence", "effect"]
    rows = [
        [one.name, edit.kind, *(written(side, edit.kind) for side in (edit.before, edit.after))]
        + [edit.reason, "" if edit.confidence is None else f"{edit.confidence:.2f}", effect or ""]
        for one in entries
        for edit, effect in one.judged_edits()
    ]
    yield Section("edits", "Edits", "", _cut(header, rows, 7 if has_gold else 6, 5))


def f1_scores(entry: ReportEntry) -> list[str]:
    verdict = entry.verdict
    return (
        [percent(one.counts.f1) for one in (verdict.before, verdict.after)] if verdict else ["", ""]
    )


def _cut(header: list[str], rows: Sequence[Sequence[object]], columns: int, labels: int) -> Table:
    return Table(header[:columns], [row[:columns] for row in rows], labels)


def _edits(title: str, facet: str, edits: Sequence[Facets], has_gold: bool) -> Table:
    groups: dict[str, list[Facets]] = {}
    for edit in edits:
        for value in edit[facet]:
            groups.setdefault(value, []).append(edit)
    ranked = sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    rows = []
    for name, group in [*ranked, (ALL, [edit for edit in edits if edit[facet]])]:
        effects = Counter(effect for edit in group for effect in edit["effect"])
        helped, harmed = effects[Effect.HELPED], effects[Effect.HARMED]
        rows.append(
            [
                name,
                Linked(len(group), {facet: name}),
                *(Linked(effects[one], {facet: name, "effect": one}) for one in Effect),
                share(helped, helped + harmed),
            ]
        )
    return _cut([title, "edits", *Effect, "precision (%)"], rows, 6 if has_gold else 2, 1)
