"""The unlabelled texts, in an order that makes any number of the first ones good to distil on."""

import random
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, islice, pairwise

from ...files import read_texts
from ...lang.spelling import fingerprint
from ..leakage import split_sentences
from ..sources import TRANSLATED_LANGUAGES, Sources

LONG_TEXT = 15  # words
LONG_TEXT_WEIGHT = 20
TRANSLATED_WEIGHT = 4  # the labeller of the other languages learns from their labels too
MIN_NEW_PAIRS = 0.3  # a text with a smaller share of new word pairs waits until the end


def unlabelled_set(
    sources: Sources, may_learn: Callable[[str], bool], limit: int | None = None
) -> Iterator[str]:
    """With a limit, which is for quick runs, only the first texts of the files are looked at."""
    translated = [text for lang in TRANSLATED_LANGUAGES for text, _ in sources.translations(lang)]
    others = (text for path in sources.unlabelled() for text in read_texts(path))
    texts = islice(usable(chain(translated, others), may_learn), limit)
    yield from informative_first(texts, frozenset(translated))


def usable(texts: Iterable[str], may_learn: Callable[[str], bool]) -> Iterator[str]:
    """Each text once. These have no ids, so one held-out sentence is enough to leave one out."""
    seen = {""}
    for text in texts:
        key = fingerprint(text)
        if key not in seen and all(map(may_learn, {text, *split_sentences(text)})):
            seen.add(key)
            yield " ".join(text.split())


def informative_first(
    texts: Iterable[str], translated: Container[str] = (), seed: int = 0
) -> list[str]:
    """Draw texts at random, favouring long, translated and rare ones; put near repeats last."""
    words = {text: re.findall(r"\w+", text.lower()) for text in texts}
    counts = Counter(word for text in words.values() for word in text)
    generator = random.Random(seed)

    def waiting_time(text: str) -> float:
        rarity = sum(counts[word] ** -0.5 for word in words[text])
        weight = rarity * (LONG_TEXT_WEIGHT if len(words[text]) >= LONG_TEXT else 1)
        return generator.expovariate(weight * (TRANSLATED_WEIGHT if text in translated else 1))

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
