"""From the head's scores to frames."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..srl.decode import best_frame
from ..srl.frames import Argument, Candidate, Frame, split_label
from .head import Scores
from .inventory import Inventory, decode_tag
from .windows import Batch

MIN_PROBABILITY = 0.002  # less likely labels are not reported
MAX_LABELS_A_PAIR = 6
DECIMALS = 4


@dataclass(slots=True)
class Prediction:
    frames: list[Frame] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    tags: dict[str, list[str | None]] = field(default_factory=dict)


class _Pair(NamedTuple):
    predicate: int
    head: int
    labels: list[tuple[str, float]]
    gains: list[tuple[str, float]]
    span_index: int | None


def decode(batch: Batch, chunks: Iterable[Scores], inventory: Inventory) -> list[Prediction]:
    predictions = [Prediction() for _ in batch.docs]
    for scores in chunks:
        places = [
            (predictions[w.doc], position) for w in scores.windows for position in w.positions
        ]
        longest = max(len(window.words) for window in scores.windows)
        span_logits = scores.spans[..., :longest]
        span_ranks = span_logits.argsort(dim=-1, descending=True, stable=True).tolist()
        for row, group in groupby(_likely_pairs(scores, inventory), lambda pair: pair.predicate):
            prediction, predicate = places[row]
            pairs = list(group)
            labels = best_frame([pair.gains for pair in pairs], inventory.conflicts)
            chosen = []
            for pair, label in zip(pairs, labels, strict=True):
                if label is None:
                    head = places[pair.head][1]
                    prediction.candidates.append(Candidate(predicate, head, tuple(pair.labels)))
                else:
                    chosen.append((pair, label))
            if chosen:
                spans = _spans(row, [pair for pair, _ in chosen], span_ranks)
                arguments = tuple(
                    _argument(pair, label, places[pair.head][1], places[first][1], places[last][1])
                    for (pair, label), (first, last) in zip(chosen, spans, strict=True)
                )
                prediction.frames.append(Frame(predicate, arguments))
        _decode_tags(batch, scores, inventory, predictions)
    for prediction in predictions:
        prediction.frames.sort()
        prediction.candidates.sort()
    return predictions


def _likely_pairs(scores: Scores, inventory: Inventory) -> Iterator[_Pair]:
    """The pairs with some likely label, in the order of predicate and head."""
    logits, ids = scores.roles[:, 1:].topk(min(MAX_LABELS_A_PAIR, len(inventory.labels)))
    probabilities = scores.roles.softmax(-1).gather(1, ids + 1)
    kept = (probabilities[:, 0] >= MIN_PROBABILITY).nonzero()[:, 0]
    span_indices = {pair: i for i, pair in enumerate(scores.spanned.tolist())}
    # Rounding down keeps a pair's probabilities from adding up to more than 1.
    rounded = (probabilities[kept].double() * 10**DECIMALS).floor() / 10**DECIMALS
    for index, (predicate, head), label_ids, values, gains in zip(
        kept.tolist(),
        scores.pairs[kept].tolist(),
        ids[kept].tolist(),
        rounded.tolist(),
        (logits - scores.roles[:, :1])[kept].tolist(),
        strict=True,
    ):
        labels = [
            (inventory.labels[i], value)
            for i, value in zip(label_ids, values, strict=True)
            if value >= MIN_PROBABILITY
        ]
        odds = [(label, gain) for (label, _), gain in zip(labels, gains, strict=False) if gain > 0]
        if labels:
            yield _Pair(predicate, head, labels, odds, span_indices.get(index))


def _spans(
    predicate: int, pairs: list[_Pair], ranks: list[list[list[int]]]
) -> Iterator[tuple[int, int]]:
    """Each argument's likeliest first and last row, clear of the predicate and of the others."""
    taken = -1
    for i, pair in enumerate(pairs):
        assert pair.span_index is not None
        head = pair.head
        floor = max(taken, predicate if predicate < head else -1)
        stops = [row for row in (predicate, *(p.head for p in pairs[i + 1 : i + 2])) if row > head]
        before, after = ranks[pair.span_index]
        first = next(head - step for step in before if head - step > floor)
        taken = next(head + step for step in after if not stops or head + step < min(stops))
        yield first, taken


def _argument(pair: _Pair, label: str, head: int, first: int, last: int) -> Argument:
    role, inverse = split_label(label)
    score = next(value for name, value in pair.labels if name == label)
    alternatives = tuple(option for option in pair.labels if option[0] != label)
    return Argument(role, head, first, last + 1, score, inverse, alternatives)


def _decode_tags(
    batch: Batch, scores: Scores, inventory: Inventory, predictions: list[Prediction]
) -> None:
    for name, logits in scores.tags.items():
        values = inventory.tags[name]
        ids = logits.argmax(-1).tolist()
        row = 0
        for window in scores.windows:
            tags = predictions[window.doc].tags
            if name not in tags:
                tags[name] = [""] * len(batch.docs[window.doc])
            layer = tags[name]
            for i in window.owned:
                layer[window.positions[i]] = decode_tag(name, window.words[i], values[ids[row + i]])
            row += len(window.words)
