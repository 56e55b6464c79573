"""Carrying out edits, so that the DRS stays well-formed."""

from collections.abc import Sequence
from typing import NamedTuple

from ..drs import Change, Drs, Release, try_changes
from .edits import Edit, Merged

# Each trial reads the whole DRS again, so a long one with many bad steps must not try them all.
_MAX_TRIALS = 32

Features = list[float]  # in the order of their names


class Step(NamedTuple):
    edit: Edit
    changes: list[Change]


class Proposal(NamedTuple):
    """A step that is yet to be weighed."""

    step: Step
    needs: list[object]  # what no other edit of the same round may touch
    features: Features


def take_steps(drs: Drs, steps: Sequence[Step], release: Release | None) -> Merged:
    """Make the edits, less those that would spoil the DRS. Earlier ones have precedence."""
    result = drs
    taken: list[Step] = []
    waiting = [steps] if steps else []
    for _ in range(_MAX_TRIALS):
        if not waiting:
            break
        batch = waiting.pop()
        changes = [change for step in (*taken, *batch) for change in step.changes]
        if edited := try_changes(drs, changes, release):
            result = edited
            taken += batch
        elif half := len(batch) // 2:
            waiting += [batch[half:], batch[:half]]
    return Merged(result, [step.edit for step in taken])
