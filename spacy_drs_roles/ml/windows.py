"""What the labeller sees of a Doc: clean words, a sentence at a time."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc

from ..lang.spelling import straighten
from ..srl.sentences import split_sentences

WINDOW_WORDS = 72  # later positions are rare in training, and lose frames
MARGIN_SHARE = 0.3  # of a long sentence's window: the context on each side
URL_WORD, MAIL_WORD = "website", "someone"  # their pieces would tell the encoder nothing
MAX_WORD_LENGTH = 100

_MAIL_ADDRESS = re.compile(r"[^@\s]+@[\w-]+\.[\w.-]+")
_URL = re.compile(r"\W*([a-z][a-z0-9+.-]*://|www\.)", re.IGNORECASE)
# Controls, spaces, pictographs and the marks that modify them.
_UNSEEN_CATEGORIES = ("C", "Z", "So", "Sk", "M")


class Window(NamedTuple):
    """A sentence, or a stretch of a long one. Only its `owned` words can be predicates."""

    doc: int
    positions: list[int]
    words: list[str]
    owned: range
    lang: str


class Batch(NamedTuple):
    """Encoders return one vector for each word of each window, in this order."""

    docs: Sequence[Doc]
    windows: list[Window]


def make_batch(docs: Sequence[Doc], window_words: int = WINDOW_WORDS) -> Batch:
    windows = [window for i, doc in enumerate(docs) for window in _windows(doc, i, window_words)]
    # The longest come first, so that the memory that they free can hold the later ones.
    windows.sort(key=lambda window: -len(window.words))
    return Batch(docs, windows)


@lru_cache(maxsize=50_000)
def clean_word(token: str) -> str:
    """The token as the network reads it. Empty for whitespace and emoji, which it skips."""
    token = token[:MAX_WORD_LENGTH]
    if _URL.match(token):
        return URL_WORD
    if _MAIL_ADDRESS.fullmatch(token):
        return MAIL_WORD
    spaced = " ".join(straighten(unicodedata.normalize("NFC", token)).replace("…", "...").split())
    return "".join(
        character
        for character in spaced
        if character == " " or not unicodedata.category(character).startswith(_UNSEEN_CATEGORIES)
    ).strip()


def _windows(doc: Doc, index: int, size: int) -> Iterator[Window]:
    margin = int(MARGIN_SHARE * size)
    tokens = [token.text for token in doc]
    cleaned = [clean_word(token) for token in tokens]
    for sentence in _sentences(doc, tokens, cleaned):
        owned_start = 0
        while owned_start < len(sentence):
            start = max(0, min(owned_start - margin, len(sentence) - size))
            end = min(start + size, len(sentence))
            owned_end = end if end == len(sentence) else end - margin
            positions = sentence[start:end]
            words = [cleaned[i] for i in positions]
            owned = range(owned_start - start, owned_end - start)
            yield Window(index, positions, words, owned, doc.lang_)
            owned_start = owned_end


def _sentences(doc: Doc, tokens: list[str], cleaned: list[str]) -> Iterator[list[int]]:
    """The visible tokens of each sentence, by the Doc's boundaries or else by punctuation."""
    if doc.has_annotation("SENT_START"):
        for span in doc.sents:
            yield [i for i in range(span.start, span.end) if cleaned[i]]
    else:
        yield from split_sentences(tokens, cleaned)
