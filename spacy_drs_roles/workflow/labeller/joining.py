"""Long labelled sentences made from short ones, since the PMB has few of its own."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from ...srl.frames import Candidate, Frame, Labelling

MAX_PARTS = 10
MAX_PART_TOKENS = 20
REPEAT_SHARE = 0.15  # repeated clauses teach the student to tell equal words apart by position


def long_sentences(
    labellings: Sequence[Labelling], connectives: Sequence[str], count: int
) -> Iterator[Labelling]:
    """Join statements with connectives such as ", and". Each keeps the labels that it had alone."""
    chance = random.Random(0)
    statements = [one for one in labellings if _is_short_statement(one.tokens)]
    inner_words = Counter(token for one in labellings for token in one.tokens[1:])
    for _ in range(count if statements and connectives else 0):
        size = min(chance.randint(2, MAX_PARTS), chance.randint(2, MAX_PARTS))
        pool = chance.choices(statements, k=2) if chance.random() < REPEAT_SHARE else statements
        joined = Labelling("", [], [], tags={name: [] for name in statements[0].tags})
        for part in chance.choices(pool, k=size):
            first = part.tokens[0]
            if joined.tokens:
                _add_unlabelled(joined, chance.choice(connectives))
                joined.text += " "
                first = first.lower() if inner_words[first.lower()] > inner_words[first] else first
            _add_clause(joined, part, first)
        _add_unlabelled(joined, ".")
        yield joined


def _is_short_statement(tokens: list[str]) -> bool:
    inner = "".join(tokens[:-1])
    is_plain = inner.isascii() and not set(inner) & set('.?!"')
    return 2 < len(tokens) <= MAX_PART_TOKENS and tokens[-1] == "." and is_plain


def _add_unlabelled(joined: Labelling, words: str) -> None:
    for word in words.split():
        joined.text += " " * word.isalpha()
        joined.tokens.append(word)
        joined.offsets.append(len(joined.text))
        joined.text += word
        for layer in joined.tags.values():
            layer.append(None)


def _add_clause(joined: Labelling, part: Labelling, first_word: str) -> None:
    """Append the part, without its full stop."""
    shift, size = len(joined.tokens), len(part.tokens) - 1
    start, end = part.char_span(0, size)
    joined.tokens += [first_word, *part.tokens[1:size]]
    joined.offsets += [len(joined.text) + offset - start for offset in part.offsets[:size]]
    joined.text += first_word + part.text[start + len(part.tokens[0]) : end]
    for name, layer in joined.tags.items():
        layer += part.tags[name][:size]
    for predicate, arguments in part.frames:
        moved = tuple(
            one._replace(
                head=one.head + shift, start=one.start + shift, end=min(one.end, size) + shift
            )
            for one in arguments
            if one.head < size
        )
        if moved and predicate < size:
            joined.frames.append(Frame(predicate + shift, moved))
    joined.candidates += [
        Candidate(predicate + shift, head + shift, labels)
        for predicate, head, labels in part.candidates
        if max(predicate, head) < size
    ]
