"""Looking words up by *keys*, such as their lemma, their concept or their kind of pronoun."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence

# In a long text, only so many words of a frequent kind count on each side of a position.
REACH = 6


class WordIndex[Key: Hashable]:
    def __init__(self, keys_by_token: Iterable[Iterable[Key]]) -> None:
        self._tokens: dict[Key, list[int]] = {}
        for token, keys in enumerate(keys_by_token):
            for key in keys:
                self._tokens.setdefault(key, []).append(token)

    def tokens(self, key: Key) -> Sequence[int]:
        """The words that have the key, in order."""
        return self._tokens.get(key, ())


def nearest(tokens: Sequence[int], near: float, reach: int = REACH) -> Sequence[int]:
    """Those of the rising `tokens` that are within reach."""
    start = max(0, min(bisect_left(tokens, near) - reach, len(tokens) - 2 * reach))
    return tokens[start : start + 2 * reach]
