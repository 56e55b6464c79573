"""Editing a DRS until no edit is left, so that merging the result changes nothing."""

from ..drs import Drs, Release
from .edits import Merged
from .policies import Review
from .steps import take_steps

_MAX_ROUNDS = 16


def settle(drs: Drs, review: Review, release: Release | None) -> Merged:
    """A DRS whose edits never end stays as it was."""
    merged = Merged(drs, [])
    versions = {drs.source: merged}
    for _ in range(_MAX_ROUNDS):
        taken = take_steps(merged.drs, review.next_steps(merged.drs), release)
        if not taken.edits:
            return merged
        if taken.drs.source in versions:
            # The edits go in a circle. From wherever it is entered, choose the same DRS.
            sources = list(versions)
            return versions[min(sources[sources.index(taken.drs.source) :])]
        merged = versions[taken.drs.source] = Merged(taken.drs, merged.edits + taken.edits)
    return versions[drs.source]
