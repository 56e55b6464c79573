"""From a DRS's anchors to a labelling's tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol

from ..drs import Anchor, Drs, Kind
from ..lang.spelling import fingerprint

_TOKENS_TO_SEARCH = 30


class Tokenised(Protocol):
    text: str
    tokens: list[str]
    offsets: list[int]

    def token_ends(self) -> list[int]: ...


def covered(start: int, end: int, starts: Sequence[int], ends: Sequence[int]) -> range:
    """The tokens that share a character with a stretch of the text."""
    return range(bisect_right(ends, start), bisect_left(starts, end))


def anchored_tokens(drs: Drs, labelling: Tokenised) -> dict[Anchor, range]:
    """The tokens of each anchor. The labeller may have seen other spacing than the parser did."""
    # Only those of concepts decide, since an edit may take the others away.
    concept = Kind.CONCEPT
    anchors = {one for clause in drs.clauses if clause.kind is concept for one in clause.anchors}
    if not anchors:
        return {}
    text, starts, ends = labelling.text, labelling.offsets, labelling.token_ends()
    found = {}
    for anchor in anchors:
        word, start, end = anchor
        if text[start:end] != word:
            anchors.update(drs.loose_anchors, *(clause.anchors for clause in drs.clauses))
            return _by_spelling(anchors, labelling.tokens)
        found[anchor] = covered(start, end, starts, ends)
    return found


def _by_spelling(anchors: set[Anchor], tokens: list[str]) -> dict[Anchor, range]:
    spellings = [fingerprint(token) for token in tokens]
    letters = "".join(spellings)
    starts = [0, *accumulate(map(len, spellings))]
    found = {}
    done = 0  # letters
    for anchor in sorted(anchors, key=lambda anchor: (anchor.start, anchor.end, anchor.word)):
        if spelling := fingerprint(anchor.word):
            # It begins where the last one ended, as "n't" does in "isn't", or with a later token.
            following = bisect_right(starts, done)
            places = done, *starts[following : following + _TOKENS_TO_SEARCH]
            start = next((place for place in places if letters.startswith(spelling, place)), None)
            if start is not None:
                done = start + len(spelling)
                found[anchor] = range(bisect_right(starts, start) - 1, bisect_left(starts, done))
    return found
