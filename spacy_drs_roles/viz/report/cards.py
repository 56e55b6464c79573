"""What the page shows of one document."""

from typing import NamedTuple

from ...drs import Drs, Kind, Link, Release, problems
from ..boxes import draw_boxes
from ..pictures import Picture
from .analysis import ReportEntry
from .effects import Effect
from .labeller_tables import Confusions
from .lost_points import LossLine, LostPoints
from .naming import role_name, roles_in, with_upright_roles, written
from .sections import Facets
from .summaries import edit_facets


class Card(NamedTuple):
    entry: ReportEntry
    labels: list[tuple[str, bool]]  # the labeller's roles, and whether each is wrong
    losses: list[LossLine]
    faults: list[str]
    sources: dict[str, str]  # by caption, the ill-formed DRSs as they were written
    pictures: dict[str, Picture]
    examples: dict[str, list[Facets]]  # by their kind, each in the card's order


def card(
    entry: ReportEntry, confusions: Confusions, lost: LostPoints | None, release: Release | None
) -> Card:
    _, parsed, labelling, merged, verdict = entry
    edits = [edit_facets(*pair) for pair in entry.judged_edits()]
    roles = {
        role for edit in merged.edits for role in roles_in(edit.before + edit.after, edit.kind)
    }
    faults, sources = [], {}
    if merged.ill_formed or merged.repaired or (verdict and verdict.before.fault):
        faults = [problem.cause for problem in problems(parsed, release)]
        sources["What the parser wrote"] = parsed.source.strip() or "(nothing)"
    wrong: set[int] = set()
    missed: set[int] = set()
    if verdict is None:
        words = labelling.tokens
        links = [
            Link(one.label, words[verb], words[one.head])
            for verb, arguments in labelling.frames
            for one in arguments
        ]
        labels = [(written([link]), False) for link in links]
        roles.update(role_name(link.name) for link in links)
    else:
        score = verdict.after
        if score.gold_fault:
            faults.append(f"gold: {score.gold_fault.cause}")
            sources["Gold, as written"] = verdict.gold.source.strip() or "(nothing)"
        elif not score.fault:
            wrong, missed = (
                {fact.clause for fact in facts if fact.clause is not None}
                for facts in score.unmatched()
            )
        roles |= _names(merged.drs, wrong) | _names(verdict.gold, missed)
        mistakes = [one for one in verdict.judgements if not one.is_right]
        roles.update(role for one in mistakes for role in (one.predicted, one.gold) if role)
        labels = [(str(one), not one.is_right) for one in verdict.judgements]
    pictures = {}
    if not merged.ill_formed:
        after, before = map(with_upright_roles, (merged.drs, merged.repaired or parsed))
        pictures["Parser, after merging"] = draw_boxes(after, before, wrong)
    if verdict and verdict.after.counts.f1 < 1 and not verdict.after.gold_fault:
        pictures["Gold"] = draw_boxes(with_upright_roles(verdict.gold), None, missed)
    stages = verdict.stage_effects() if verdict else {}
    document = {
        "document": [str(entry.number)],
        "status": entry.statuses,
        "stage": [" ".join(pair) for pair in stages.items() if pair[1] is not Effect.NEUTRAL],
        "role": sorted(roles),
        "text": [f"{entry.name} {labelling.text}"],
    }
    losses = lost.lines(entry) if lost else []
    examples = {
        "document": [document],
        "edit": edits,
        "loss": [line.facets() for line in losses],
        "role": list(map(confusions.facets, verdict.judgements if verdict else ())),
    }
    return Card(entry, labels, losses, faults, sources, pictures, examples)


def _names(drs: Drs, indices: set[int]) -> set[str]:
    clauses = (drs.clauses[index] for index in indices)
    return {role_name(clause.name) for clause in clauses if clause.kind is Kind.ROLE}
