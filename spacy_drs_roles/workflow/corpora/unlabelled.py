"""The unlabelled texts, in an order that makes any number of the first ones good to distil on."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from ...files import read_texts
from ...srl.tokens import fingerprint
from ..leakage import Leakage
from ..sources import Sources

LONG_TEXT = 15  # words
LONG_TEXT_WEIGHT = 20
MIN_NEW_PAIRS = 0.3  # a text with a smaller share of new word pairs waits until the end


def unlabelled_set(sources: Sources, leakage: Leakage, limit: int | None = None) -> list[str]:
    """With a limit, which is for quick runs, only the first texts of the files are looked at."""
    texts = (text for path in sources.unlabelled() for text in read_texts(path))
    return informative_first(islice(usable(texts, leakage), limit))


def usable(texts: Iterable[str], leakage: Leakage) -> Iterator[str]:
    """Each text once, but for those that are held out."""
    seen = {""}
    for text in texts:
        key = fingerprint(text)
        if key not in seen and leakage.may_learn(None, text):
            seen.add(key)
            yield " ".join(text.split())


def informative_first(texts: Iterable[str], seed: int = 0) -> list[str]:
    """Draw texts at random, favouring long ones and rare words, and put near repeats last."""
    words = {text: re.findall(r"\w+", text.lower()) for text in texts}
    counts = Counter(word for text in words.values() for word in text)
    generator = random.Random(seed)

    def waiting_time(text: str) -> float:
        rarity = sum(counts[word] ** -0.5 for word in words[text])
        weight = rarity * (LONG_TEXT_WEIGHT if len(words[text]) >= LONG_TEXT else 1)
        return generator.expovariate(weight)

    seen: set[tuple[str, str]] = set()
    first: list[str] = []
    last: list[str] = []
    for text in sorted(words, key=waiting_time):
        pairs = set(pairwise(["", *words[text]]))
        is_new = len(pairs - seen) >= MIN_NEW_PAIRS * len(pairs) or len(words[text]) >= LONG_TEXT
        (first if is_new else last).append(text)
        if is_new:
            seen |= pairs
    return first + last
