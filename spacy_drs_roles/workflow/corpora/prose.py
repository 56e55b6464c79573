"""Unlabelled sentences of news and of Wikipedia, to distil on."""

import csv
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...files import files_in, read_lines
from ...srl.propbank.columns import unescape
from ..sources import Sources

LENGTHS = range(8, 61)  # in words

# Not after an initial or a short title, such as "Mr.".
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.)(?<!\bv\.)"
    r"|(?<=[.!?][\"”’]))\s+(?=[\"“]?[A-Z])|\n"
)
_WHOLE_SENTENCE = re.compile(r"[\"“]?[A-Z][^*|<>{}\[\]]*[.!?][\"”’]?")
_CLOSING = re.compile(r"[,.;:!?%)\]]+|'(s|re|ve|d|ll|m)?|n't")


def prose_sentences(sources: Sources, seed: int = 0) -> Iterator[str]:
    passages = [*_news(sources), *_wikipedia(sources)]
    parts = (" ".join(part.split()) for text in passages for part in _SENTENCE_END.split(text))
    sentences = [
        part
        for part in parts
        if part.count(" ") + 1 in LENGTHS and part.isprintable() and _WHOLE_SENTENCE.fullmatch(part)
    ]
    random.Random(seed).shuffle(sentences)
    yield from sentences


def _news(sources: Sources) -> Iterator[str]:
    for path in sources.wikinews():
        with path.open(encoding="utf-8", newline="") as file:
            yield from (row["text"] for row in csv.DictReader(file))
    for folder in sources.onestop():
        yield from (path.read_text("utf-8-sig") for path in files_in(folder))


def _wikipedia(sources: Sources) -> Iterator[str]:
    for path in sources.gap():
        yield from (re.sub("``|''", '"', text) for text in _column(path, 1))
    for path in sources.wikisplit():
        yield from (detokenise(map(unescape, text.split())) for text in _column(path, 0))


def _column(path: Path, index: int) -> Iterator[str]:
    return (line.split("\t")[index] for _, line in read_lines(path))


def detokenise(words: Iterable[str]) -> str:
    """Space tokens as a writer would, since the labeller's encoder sees the spaces."""
    parts: list[str] = []
    is_glued, in_quotes = True, False
    for word in words:
        closes = word == "-" or (word == '"' and in_quotes) or _CLOSING.fullmatch(word)
        parts.append(word if is_glued or closes else f" {word}")
        in_quotes ^= word == '"'
        is_glued = word in ("(", "[", "$", "-") or (word == '"' and in_quotes)
    return "".join(parts)
