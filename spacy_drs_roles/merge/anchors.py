"""From a DRS's anchors to a labelling's tokens."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from ..drs import Anchor, Drs
from ..srl.frames import Labelling
from ..srl.tokens import fingerprint

_TOKENS_TO_SEARCH = 30


def anchored_tokens(drs: Drs, labelling: Labelling) -> dict[Anchor, range]:
    """The tokens of each anchor. The labeller may have seen other spacing than the parser did."""
    anchors = {anchor for clause in drs.clauses for anchor in clause.anchors}
    if not anchors:
        return {}
    text, starts = labelling.text, labelling.offsets
    if all(text[start:end] == word for word, start, end in anchors):
        ends = [start + len(token) for start, token in zip(starts, labelling.tokens, strict=True)]
        return {a: range(bisect_right(ends, a.start), bisect_left(starts, a.end)) for a in anchors}
    return _by_spelling(anchors.union(drs.loose_anchors), labelling.tokens)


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
