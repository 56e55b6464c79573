"""Which words of two sides go together, learnt from co-occurrence.

Two IBM models 1, one for each direction, are trained to agree (Liang et al. 2006), with a
preference for words in similar places.
"""

from collections.abc import Sequence

import numpy as np

Pair = tuple[Sequence[str], Sequence[str]]
Links = dict[int, int]  # by the position on the first side, that on the second

MAX_WORDS = 40  # on each side; the work is the product of the two
_ROUNDS = 6
_DIAGONAL = 2.0  # a word at the other end is e² times less likely
_SAME_SPELLING = 30.0
_UNALIGNED = 2e-3  # what a word's partners have to beat
_SMOOTHING = 0.5
_SURE = 0.3  # both directions' probabilities, multiplied


def align_words(pairs: Sequence[Pair]) -> list[Links]:
    """The sure one-to-one links of each pair. A pair past `MAX_WORDS` has none."""
    pairs = [pair if max(map(len, pair)) <= MAX_WORDS else ((), ()) for pair in pairs]
    ids: dict[str, int] = {}
    words = [
        np.array([ids.setdefault(word, len(ids)) for pair in pairs for word in pair[side]], int)
        for side in (0, 1)
    ]
    heights, widths = (np.array([len(pair[side]) for pair in pairs], int) for side in (0, 1))

    # Flat arrays, with a cell for each two words of one pair.
    sizes = heights * widths
    owner = np.repeat(np.arange(len(pairs)), sizes)
    first, second = np.divmod(np.arange(len(owner)) - _starts(sizes)[owner], widths[owner])
    tokens = _starts(heights)[owner] + first, _starts(widths)[owner] + second
    one, other = words[0][tokens[0]], words[1][tokens[1]]
    distance = abs((first + 0.5) / heights[owner] - (second + 0.5) / widths[owner])
    prior = np.exp(-_DIAGONAL * distance) * np.where(one == other, _SAME_SPELLING, 1)
    entries, entry = np.unique(one * len(ids) + other, return_inverse=True)
    entry_words = np.divmod(entries, len(ids))

    agreement = prior / np.maximum(heights, widths)[owner]
    for _ in range(_ROUNDS):
        counts = np.bincount(entry, np.sqrt(agreement))
        agreement = np.ones(len(entry))
        for given, explained in zip(entry_words, tokens[::-1], strict=True):
            table = counts / (np.bincount(given, counts)[given] + _SMOOTHING)
            weights = table[entry] ** 2 * prior
            agreement *= weights / (np.bincount(explained, weights)[explained] + _UNALIGNED)

    links: list[Links] = [{} for _ in pairs]
    sure = np.flatnonzero(agreement > _SURE)
    sure = sure[np.argsort(-agreement[sure], kind="stable")]
    for number, i, j in zip(
        *(cells[sure].tolist() for cells in (owner, first, second)), strict=True
    ):
        if i not in links[number] and j not in links[number].values():
            links[number][i] = j
    return links


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(sizes) - sizes
