"""Carrying out edits, so that the DRS stays well-formed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..drs import Change, Concept, Draft, Drs, Link, Release, apply_changes
from .edits import CONCEPT, REPAIR, SENSE, Edit, Merged

# Each trial checks the whole DRS, so a long one with many bad steps must not try them all.
_MAX_TRIALS = 32

Features = list[float]  # in the order of their names


class Step(NamedTuple):
    edit: Edit
    changes: list[Change]


class Proposal(NamedTuple):
    """A step that is yet to be weighed."""

    step: Step
    needs: Sequence[object]  # what no other edit of the same round may touch
    features: Features
    # Gives the features of the opposite edit, where that would be proposed next.
    undoing: Callable[[], Features] | None = None


def take_steps(drs: Drs, steps: Sequence[Step], release: Release | None) -> Merged:
    """Make the edits, less those that would spoil the DRS. Earlier ones have precedence."""
    draft = Draft(drs, release)
    taken: list[Step] = []
    waiting = [steps] if steps else []
    for _ in range(_MAX_TRIALS):
        if not waiting:
            break
        batch = waiting.pop()
        if changed := draft.attempt([change for step in batch for change in step.changes]):
            draft = changed
            taken += batch
        elif half := len(batch) // 2:
            waiting += [batch[half:], batch[:half]]
    return Merged(draft.write(), [step.edit for step in taken])


def replay(drs: Drs, merged: Merged) -> list[Drs]:
    """The DRS after each of its edits. All repairs come first, and count as one."""
    versions = []
    drs = merged.repaired or drs
    for edit in merged.edits:
        if edit.kind != REPAIR:
            clauses = {(clause.name, *clause.args): clause for clause in reversed(drs.clauses)}
            news: Sequence[Link | Concept] = edit.after
            if edit.kind in (CONCEPT, SENSE):
                news = [Concept(lemma, sense[1:-1]) for lemma, sense, _ in edit.after]
            pairs = zip_longest(map(clauses.get, edit.before), news)
            drs = apply_changes(drs, [Change(*pair) for pair in pairs])
        versions.append(drs)
    return versions
