"""Scores of a role labeller, over (predicate, head, label) triples as in Bladier et al. (2021)."""

import re
import sys
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence, Set
from typing import Any, NamedTuple

from ..errors import InputError
from ..lang.spelling import fingerprint
from ..srl.frames import Frame, Labelling
from ..srl.tokens import is_word
from .counts import Counts, tally, total

_SENTENCE_END = re.compile(r"[.?!]+")


class LabellingScores(NamedTuple):
    documents: int
    roles: Counts  # (predicate, head, label)
    predicates: Counts
    heads: Counts  # (predicate, head)
    spans: Counts  # (predicate, span, label), where the gold has full spans
    by_role: dict[str, Counts]

    def to_dict(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            **self.roles.to_dict(),
            "predicates": self.predicates.to_dict(),
            "heads": self.heads.to_dict(),
            "spans": self.spans.to_dict() if self.spans.gold else None,
            "by_role": {label: counts.to_dict() for label, counts in self.by_role.items()},
        }


def score_labellings(
    pairs: Iterable[tuple[Labelling, Labelling]],
    *,
    gold_predicates: bool = False,
    one_sentence: bool = False,
) -> LabellingScores:
    """Score (predicted, gold) pairs, whose tokens may differ.

    With `gold_predicates`, frames of other predicates than the gold's are not counted. With
    `one_sentence`, documents of several sentences are not.
    """
    predicates, heads, spans = [], [], []
    matched: list[str] = []
    guessed: list[str] = []
    wanted: list[str] = []
    for predicted, gold in pairs:
        if one_sentence and not is_one_sentence(gold.tokens):
            continue
        gold_verbs = {frame.predicate for frame in gold.frames}
        frames = [
            frame
            for frame in counted_frames(predicted, gold)
            if frame.predicate in gold_verbs or not gold_predicates
        ]
        guesses, answers = _triples(frames), _triples(gold.frames)
        matched += [label for _, _, label in guesses & answers]
        guessed += [label for _, _, label in guesses]
        wanted += [label for _, _, label in answers]
        predicates.append(_compare({frame.predicate for frame in frames}, gold_verbs))
        heads.append(_compare({one[:2] for one in guesses}, {one[:2] for one in answers}))
        spans.append(_compare_spans(frames, gold.frames))
    by_role = tally(matched, guessed, wanted)
    return LabellingScores(
        len(heads), total(by_role.values()), total(predicates), total(heads), total(spans), by_role
    )


def is_one_sentence(tokens: Sequence[str]) -> bool:
    """Whether no word follows a full stop, a question mark or an exclamation mark."""
    end = next((i for i, token in enumerate(tokens) if _SENTENCE_END.fullmatch(token)), len(tokens))
    return not any(map(is_word, tokens[end:]))


def counted_frames(predicted: Labelling, gold: Labelling) -> list[Frame]:
    """The predicted frames on the gold's tokens, less the roles that the gold leaves open."""
    known = {triple[:2] for triple in _triples(gold.frames)}
    gold_verbs = {frame.predicate for frame in gold.frames}
    open_predicates, open_heads = set(gold.open_predicates), set(gold.open_heads)
    frames = []
    for predicate, arguments in _on_gold_tokens(predicted, gold):
        is_open = predicate in open_predicates
        kept = tuple(
            argument
            for argument in arguments
            if (predicate, argument.head) in known or not (is_open or argument.head in open_heads)
        )
        if kept or predicate in gold_verbs or not (is_open or arguments):
            frames.append(Frame(predicate, kept))
    return frames


def pair_labellings(
    predicted: Iterable[Labelling], gold: Iterable[Labelling]
) -> list[tuple[Labelling, Labelling]]:
    """Give each gold document the prediction for the same words, whatever the order."""
    predicted, gold = list(predicted), list(gold)
    if len(predicted) != len(gold):
        raise InputError(
            f"there are {len(predicted):,} predicted documents but {len(gold):,} gold ones"
        )
    partners: dict[int, Labelling] = {}
    # Texts that differ only in case or punctuation must not take each other's predictions.
    for key in (lambda text: "".join(text.split())), fingerprint:
        waiting: dict[str, deque[Labelling]] = defaultdict(deque)
        for document in predicted:
            waiting[key(document.text)].append(document)
        for index, document in enumerate(gold):
            if index not in partners and (queue := waiting[key(document.text)]):
                partners[index] = queue.popleft()
        predicted = [document for queue in waiting.values() for document in queue]
    for index, document in enumerate(gold):
        if index not in partners:
            raise InputError(f"gold document {index + 1} has no prediction: {document.text[:80]!r}")
    return [(partners[index], document) for index, document in enumerate(gold)]


def _places(text: str) -> list[tuple[int, int]]:
    """Number the characters by the letters before them, so that spacing doesn't matter."""
    places, letters, marks = [], 0, 0
    for character in text:
        if character.isalnum():
            places.append((letters, sys.maxsize))
            letters, marks = letters + 1, 0
        else:
            places.append((letters, marks))
            marks += not character.isspace()
    return [*places, (letters, marks)]


def _on_gold_tokens(predicted: Labelling, gold: Labelling) -> list[Frame]:
    if predicted.tokens == gold.tokens or not predicted.frames:
        return predicted.frames
    places, gold_places = _places(predicted.text), _places(gold.text)
    starts = [gold_places[offset] for offset in gold.offsets]

    def containing(character: int) -> int:
        return bisect_right(starts, places[character]) - 1

    def word(index: int) -> int:
        # A token that spans several gold ones counts as the last word of them.
        letters = [i for i, character in enumerate(predicted.tokens[index]) if character.isalnum()]
        return containing(predicted.offsets[index] + max(letters, default=0))

    frames = []
    for predicate, arguments in predicted.frames:
        moved = []
        for argument in arguments:
            first, end = predicted.char_span(argument.start, argument.end)
            moved.append(
                argument._replace(
                    head=word(argument.head), start=containing(first), end=containing(end - 1) + 1
                )
            )
        frames.append(Frame(word(predicate), tuple(moved)))
    return frames


def _triples(frames: Iterable[Frame]) -> set[tuple[int, int, str]]:
    return {(verb, one.head, one.label) for verb, arguments in frames for one in arguments}


def _compare(predicted: Set[Any], gold: Set[Any]) -> Counts:
    return Counts(len(predicted & gold), len(predicted), len(gold))


def _compare_spans(predicted: list[Frame], gold: list[Frame]) -> Counts:
    unknown = {(verb, one.head) for verb, arguments in gold for one in arguments if one.head_only}
    guesses, answers = (
        {
            (verb, one.start, one.end, one.label)
            for verb, arguments in frames
            for one in arguments
            if (verb, one.head) not in unknown
        }
        for frames in (predicted, gold)
    )
    return Counts() if unknown and not answers else _compare(guesses, answers)
