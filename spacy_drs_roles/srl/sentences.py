"""Sentences, where nothing else has marked them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ..lang.spelling import straighten
from .frames import Labelling

LONG_SENTENCE = 200  # tokens

_SENTENCE_END = re.compile(r"[.!?]+")
_CLOSERS = frozenset("\"')]")
_QUOTE_REACH = 72  # words


def split_sentences(tokens: Sequence[str], words: Sequence[str]) -> Iterator[list[int]]:
    """The positions of each sentence's words. `words` has plain quotes, and "" for white space."""
    sentence: list[int] = []
    stop = ""
    newlines = 0
    for i, word in enumerate(words):
        if not word:
            newlines += tokens[i].count("\n")
            continue
        is_end = _SENTENCE_END.fullmatch(word) is not None
        if stop and (is_end or word in _CLOSERS and _closes(word, sentence, words)):
            stop += word
        else:
            # In `"Why?" he asked` and after a wrapped line, lower case continues the sentence.
            if stop in (".", "!", "?") or (stop or newlines > 1) and not word[0].islower():
                yield sentence
                sentence = []
            stop = word if is_end else ""
        sentence.append(i)
        newlines = 0
    yield sentence


def _closes(word: str, sentence: list[int], words: Sequence[str]) -> bool:
    """Whether a quote or bracket after a full stop ends this sentence or opens the next."""
    return word in ")]" or sum(words[i] == word for i in sentence[-_QUOTE_REACH:]) % 2 == 1


def sentence_ranges(labelling: Labelling) -> list[range]:
    """Split a document without cutting a frame. A very long sentence is cut between two frames."""
    tokens = labelling.tokens
    words = [straighten(token).replace("…", "...").strip() for token in tokens]
    sentences = [sentence for sentence in split_sentences(tokens, words) if sentence]
    openings = {sentence[0] for sentence in sentences}
    changes = [0] * (len(tokens) + 1)
    for predicate, arguments in labelling.frames:
        changes[min([predicate, *(one.start for one in arguments)]) + 1] += 1
        changes[max([predicate + 1, *(one.end for one in arguments)])] -= 1
    starts = [sentence[0] for sentence in sentences[:1]]
    for i, (word, frames_cut) in enumerate(zip(words, accumulate(changes), strict=False)):
        may_start = word and not frames_cut and i > starts[-1]
        if may_start and (i in openings or i - starts[-1] >= LONG_SENTENCE):
            starts.append(i)
    return [range(*ends) for ends in pairwise([*starts, len(tokens)])]
