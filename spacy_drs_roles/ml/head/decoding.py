"""From the head's scores to labellings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy

from ...srl.decode import best_frame, best_spans
from ...srl.frames import PROPBANK, Argument, Candidate, Frame, Labelling, split_label
from ..windows import Batch
from . import Scores
from .concepts import NO_CONCEPT, OTHER_CONCEPT
from .inventory import Inventory, decode_tag
from .senses import SenseScores

MIN_PROBABILITY = 0.002  # less likely labels are not reported
MIN_SENSE_PROBABILITY = 0.01
MAX_LABELS_A_PAIR = 6
DECIMALS = 4
NEGATION, MODAL = "ARGM-NEG", "ARGM-MOD"
COMPLEMENTS = ("ARG2", "ARGM-PRR")  # of a copula, and of a light verb

_Place = tuple[Labelling, int]  # a row's document, and its token there


class _Pair(NamedTuple):
    predicate: int
    head: int
    labels: list[tuple[str, float]]
    gains: list[tuple[str, float]]
    span_index: int


def decode(
    batch: Batch, chunks: Iterable[Scores], inventory: Inventory, label_sets: Sequence[str]
) -> list[list[Labelling]]:
    """For each label set, each Doc's roles, without its text. The first set gets the tags."""
    results = [[Labelling("", [], [], label_set=n) for _ in batch.docs] for n in label_sets]
    for scores in chunks:
        for name, labellings in zip(label_sets, results, strict=True):
            places = [(labellings[w.doc], i) for w in scores.windows for i in w.positions]
            predicates = _decode_frames(scores, inventory, name, places)
            if PROPBANK in inventory.labels:
                _decode_operators(scores, inventory, predicates, places)
        for name, values in _tags(scores, inventory, results[0]):
            _spread(batch, scores, name, values, results[0])
    for labellings in results:
        for labelling in labellings:
            labelling.frames.sort()
            labelling.candidates.sort()
            labelling.negated.sort()
            labelling.senses = dict(sorted(labelling.senses.items()))
    return results


def _decode_frames(
    scores: Scores, inventory: Inventory, label_set: str, places: list[_Place]
) -> set[int]:
    """Returns the rows of the predicates."""
    predicates = set()
    span_logits = scores.spans.cpu().numpy()
    likeliest = span_logits.argmax(-1).tolist()
    likely = _likely_pairs(scores, inventory, label_set)
    for row, group in groupby(likely, lambda pair: pair.predicate):
        labelling, predicate = places[row]
        pairs = list(group)
        labels = best_frame([pair.gains for pair in pairs], inventory.conflicts)
        chosen = []
        for pair, label in zip(pairs, labels, strict=True):
            if label is None:
                head = places[pair.head][1]
                labelling.candidates.append(Candidate(predicate, head, tuple(pair.labels)))
            else:
                chosen.append((pair, label))
        if chosen:
            heads = [(pair.head, pair.span_index) for pair, _ in chosen]
            spans = best_spans(row, heads, span_logits, likeliest)
            arguments = tuple(
                _argument(pair, label, places[pair.head][1], places[first][1], places[last][1])
                for (pair, label), (first, last) in zip(chosen, spans, strict=True)
            )
            labelling.frames.append(Frame(predicate, arguments))
            predicates.add(row)
    return predicates


def _rounded(probabilities: numpy.ndarray) -> list:
    """Rounding down keeps a distribution from adding up to more than 1."""
    return (numpy.floor(probabilities.astype(float) * 10**DECIMALS) / 10**DECIMALS).tolist()


def _likely_pairs(scores: Scores, inventory: Inventory, label_set: str) -> Iterator[_Pair]:
    """The pairs with some likely label, in the order of predicate and head."""
    names = inventory.labels[label_set]
    roles = scores.roles[:, inventory.columns_of(label_set)]
    probabilities = roles.softmax(-1)[:, 1:]
    kept = (probabilities.amax(-1) >= MIN_PROBABILITY).nonzero()[:, 0]
    roles = roles[kept]
    best, ids = probabilities[kept].topk(min(MAX_LABELS_A_PAIR, len(names)))
    span_indices = {pair: i for i, pair in enumerate(scores.spanned.tolist())}
    for index, (predicate, head), label_ids, values, gains in zip(
        kept.tolist(),
        scores.pairs[kept].tolist(),
        ids.tolist(),
        _rounded(best.cpu().numpy()),
        (roles.gather(1, ids + 1) - roles[:, :1]).tolist(),
        strict=True,
    ):
        labels = [
            (names[i], p) for i, p in zip(label_ids, values, strict=True) if p >= MIN_PROBABILITY
        ]
        odds = [(label, gain) for (label, _), gain in zip(labels, gains, strict=False) if gain > 0]
        if labels:
            yield _Pair(predicate, head, labels, odds, span_indices.get(index, -1))


def _argument(pair: _Pair, label: str, head: int, first: int, last: int) -> Argument:
    role, inverse = split_label(label)
    score = next(value for name, value in pair.labels if name == label)
    alternatives = tuple(option for option in pair.labels if option[0] != label)
    return Argument(role, head, first, last + 1, score, inverse, alternatives)


def _decode_operators(
    scores: Scores, inventory: Inventory, predicates: set[int], places: list[_Place]
) -> None:
    """Negation and modals, which PropBank's labels give for the predicates of any label set."""
    best = scores.roles[:, inventory.columns_of(PROPBANK)].argmax(-1)
    kept = best.nonzero()[:, 0]
    found: dict[int, dict[str, int]] = {}
    for (predicate, head), i in zip(scores.pairs[kept].tolist(), best[kept].tolist(), strict=True):
        found.setdefault(predicate, {})[inventory.labels[PROPBANK][i - 1]] = head
    for row, heads in found.items():
        # In "is not happy", PropBank negates "is", where our predicate may be "happy".
        rows = [row] if row in predicates else [heads.get(label) for label in COMPLEMENTS]
        for labelling, token in (places[one] for one in rows if one in predicates):
            if NEGATION in heads and token not in labelling.negated[-2:]:
                labelling.negated.append(token)
            if MODAL in heads:
                labelling.modals[token] = places[heads[MODAL]][1]


def _tags(
    scores: Scores, inventory: Inventory, labellings: list[Labelling]
) -> Iterator[tuple[str, Sequence[str | None]]]:
    """Each layer's value for each row."""
    words = [word for window in scores.windows for word in window.words]
    for name, logits in scores.tags.items():
        values, ids = inventory.tags[name], logits.argmax(-1).tolist()
        yield name, [decode_tag(name, word, values[i]) for word, i in zip(words, ids, strict=True)]
    if scores.senses:
        lemmas: list[str | None] = [""] * len(words)
        numbers = lemmas.copy()
        owners = [
            (labellings[w.doc], token) if i in w.owned else None
            for w in scores.windows
            for i, token in enumerate(w.positions)
        ]
        for row, likely in _likely_senses(scores.senses).items():
            if owner := owners[row]:
                named = tuple(one for one in likely if one[0] != OTHER_CONCEPT)
                if named:
                    owner[0].senses[owner[1]] = named
                if sum(probability for _, probability in likely) < 0.5:
                    continue
                if likely[0][0] == OTHER_CONCEPT:
                    lemmas[row] = numbers[row] = None
                else:
                    lemmas[row], pos, number = likely[0][0].rsplit(".", 2)
                    numbers[row] = f"{pos}.{number}"
        yield from (("concept", lemmas), ("sense", numbers))


def _likely_senses(scores: SenseScores) -> dict[int, list[tuple[str, float]]]:
    """By row, the likeliest first."""
    probabilities = scores.probabilities.cpu().numpy()
    words, width = len(scores.options), len(scores.common)
    is_likely = probabilities >= MIN_SENSE_PROBABILITY
    is_likely[scores.common.index(NO_CONCEPT) : words * width : width] = False
    kept = is_likely.nonzero()[0]
    kept = kept[numpy.argsort(-probabilities[kept], kind="stable")]
    starts = numpy.cumsum([words * width, *map(len, scores.options)])
    rows = numpy.searchsorted(starts, kept, "right") - 1
    found: dict[int, list[tuple[str, float]]] = {}
    for index, row, own, probability in zip(
        kept.tolist(),
        rows.tolist(),
        (kept - starts[rows]).tolist(),
        _rounded(probabilities[kept]),
        strict=True,
    ):
        name = scores.common[index % width] if row < 0 else scores.options[row][own]
        found.setdefault(index // width if row < 0 else row, []).append((name, probability))
    return found


def _spread(
    batch: Batch,
    scores: Scores,
    name: str,
    values: Sequence[str | None],
    labellings: list[Labelling],
) -> None:
    """Give each row's value to its token, if its window owns that token."""
    row = 0
    for window in scores.windows:
        tags = labellings[window.doc].tags
        if name not in tags:
            tags[name] = [""] * len(batch.docs[window.doc])
        layer = tags[name]
        for i in window.owned:
            layer[window.positions[i]] = values[row + i]
        row += len(window.words)
