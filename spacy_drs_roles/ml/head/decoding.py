"""From the head's scores to labellings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby
from math import log
from operator import attrgetter
from sys import intern
from typing import NamedTuple

import numpy

from ...srl.decode import best_frame, best_spans
from ...srl.frames import PROPBANK, Argument, Candidate, Distribution, Frame, Labelling, split_label
from ..windows import Batch
from . import IMPOSSIBLE, Scores
from .concepts import NO_CONCEPT, OTHER_CONCEPT
from .inventory import Inventory, decode_tag
from .senses import MIN_SENSE_PROBABILITY, SenseScores

MIN_PROBABILITY = 0.002  # less likely labels are not reported
MIN_BEST_PROBABILITY = 0.01  # nor is a pair with no likelier label
MAX_LABELS_A_PAIR = 6
# PropBank's modifiers are often in doubt, and on dev a doubtful label costs more than it gains.
MIN_ARGUMENT_PROBABILITY = {PROPBANK: 0.5}
DECIMALS = 4
NEGATION, MODAL, RELATIVE = "ARGM-NEG", "ARGM-MOD", "R-"
COMPLEMENTS = ("ARG2", "ARGM-PRR")  # of a copula, and of a light verb

_Place = tuple[Labelling, int]  # a row's document, and its token there
# For each predicate's row, the row with each PropBank label. It serves the frames of any label set.
_Grammar = dict[int, dict[str, int]]


class _Pair(NamedTuple):
    """Two words that are likelier to have some role than none."""

    predicate: int
    head: int
    labels: Distribution
    to_beat: float  # the probability that a label must exceed
    span_index: int


def decode(
    batch: Batch, chunks: Iterable[Scores], inventory: Inventory, label_sets: Sequence[str]
) -> list[list[Labelling]]:
    """For each label set, each Doc's roles, without its text. The first set gets the tags."""
    results = [[Labelling("", [], [], label_set=n) for _ in batch.docs] for n in label_sets]
    for scores in chunks:
        grammar = _propbank_heads(scores, inventory)
        for name, labellings in zip(label_sets, results, strict=True):
            places = [(labellings[w.doc], i) for w in scores.windows for i in w.positions]
            predicates = _decode_frames(scores, inventory, name, places, grammar)
            _decode_operators(grammar, predicates, places)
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
    scores: Scores, inventory: Inventory, label_set: str, places: list[_Place], grammar: _Grammar
) -> set[int]:
    """Returns the rows of the predicates."""

    def add_candidate(predicate: int, head: int, labels: Distribution) -> None:
        labelling, token = places[predicate]
        labelling.candidates.append(Candidate(token, places[head][1], labels))

    likely = []
    for fields in _scored_pairs(scores, inventory, label_set):
        if fields[-1] < 0:
            add_candidate(*fields[:3])
        else:
            likely.append(_Pair._make(fields))
    predicates = set()
    span_logits = scores.spans.cpu().numpy()
    likeliest = span_logits.argmax(-1).tolist()
    for row, group in groupby(likely, attrgetter("predicate")):
        pairs = list(group)
        labels: Sequence[str | None] = [pair.labels[0][0] for pair in pairs]
        if not inventory.conflicts.isdisjoint(combinations(labels, 2)):
            labels = best_frame(list(map(_log_odds, pairs)), inventory.conflicts)
        chosen = []
        for pair, label in zip(pairs, labels, strict=True):
            if label is None:
                add_candidate(row, pair.head, pair.labels)
            else:
                chosen.append((pair, label))
        heads = [(pair.head, pair.span_index) for pair, _ in chosen]
        for pronoun in (i for name, i in grammar.get(row, {}).items() if name.startswith(RELATIVE)):
            for head, index in heads:
                if head < pronoun:  # "a lawyer, who lives": the pronoun is no part of the argument
                    span_logits[index, 1, pronoun - head :] = IMPOSSIBLE
                    likeliest[index][1] = int(span_logits[index, 1].argmax())
        spans = best_spans(row, heads, span_logits, likeliest)
        arguments = [
            _argument(pair.labels, label, places[pair.head][1], places[first][1], places[last][1])
            for (pair, label), (first, last) in zip(chosen, spans, strict=True)
        ]
        if arguments:
            labelling, predicate = places[row]
            labelling.frames.append(Frame(predicate, tuple(arguments)))
            predicates.add(row)
    return predicates


def _with_probabilities(
    names: Iterable[str], probabilities: numpy.ndarray
) -> Iterator[tuple[str, float]]:
    """Rounding down keeps a distribution from adding up to more than 1."""
    rounded = numpy.floor(probabilities.astype(float) * 10**DECIMALS) / 10**DECIMALS
    return map(_shared, names, rounded.tolist())


@lru_cache(maxsize=1 << 15)
def _shared(name: str, probability: float) -> tuple[str, float]:
    """A long document has each of these many times."""
    return name, probability


def _scored_pairs(
    scores: Scores, inventory: Inventory, label_set: str
) -> Iterator[tuple[int, int, Distribution, float, int]]:
    """The fields of a `_Pair` for each two words that might have a role, in order.

    The span index is -1 where no label is likely enough.
    """
    names = inventory.labels[label_set]
    table = scores.roles[:, inventory.columns_of(label_set)].softmax(-1).cpu().numpy()
    rows = (table[:, 1:].max(1) >= MIN_BEST_PROBABILITY).nonzero()[0]
    found, ids = (table[rows, 1:] >= MIN_PROBABILITY).nonzero()
    pairs = rows[found]
    probabilities = table[pairs, ids + 1]
    order = numpy.lexsort((-probabilities, pairs))
    ids, probabilities = ids[order], probabilities[order]
    kept, starts, counts = numpy.unique(pairs, return_index=True, return_counts=True)
    ends = starts + counts.clip(max=MAX_LABELS_A_PAIR)
    labels = tuple(_with_probabilities(map(names.__getitem__, ids.tolist()), probabilities))
    span_indices = numpy.searchsorted(scores.spanned.cpu().numpy(), kept)
    # Labels may split a role's probability, so the best one stands for them all against "no role".
    to_beat = probabilities[starts] * table[kept, 0] / (1 - table[kept, 0])
    to_beat = to_beat.clip(min=MIN_ARGUMENT_PROBABILITY.get(label_set, 1e-12))
    span_indices[probabilities[starts] <= to_beat] = -1
    predicates, heads = scores.pairs.cpu().numpy()[kept].T.tolist()
    distributions = [labels[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    return zip(
        predicates, heads, distributions, to_beat.tolist(), span_indices.tolist(), strict=True
    )


def _log_odds(pair: _Pair) -> list[tuple[str, float]]:
    return [(label, log(p / pair.to_beat)) for label, p in pair.labels]


def _argument(labels: Distribution, label: str, head: int, first: int, last: int) -> Argument:
    role, inverse = split_label(label)
    i = 0 if labels[0][0] == label else [name for name, _ in labels].index(label)
    return Argument(
        role, head, first, last + 1, labels[i][1], inverse, labels[:i] + labels[i + 1 :]
    )


def _propbank_heads(scores: Scores, inventory: Inventory) -> _Grammar:
    found: _Grammar = {}
    if names := inventory.labels.get(PROPBANK):
        best = scores.roles[:, inventory.columns_of(PROPBANK)].cpu().numpy().argmax(-1)
        pairs = scores.pairs.cpu().numpy()[best > 0].tolist()
        for (predicate, head), i in zip(pairs, best[best > 0].tolist(), strict=True):
            found.setdefault(predicate, {})[names[i - 1]] = head
    return found


def _decode_operators(grammar: _Grammar, predicates: set[int], places: list[_Place]) -> None:
    """Negation and modals."""
    for row, heads in grammar.items():
        if NEGATION not in heads and MODAL not in heads:
            continue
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
                    lemma, pos, number = likely[0][0].rsplit(".", 2)
                    lemmas[row], numbers[row] = intern(lemma), intern(f"{pos}.{number}")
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
    names = [
        scores.common[index % width] if row < 0 else scores.options[row][own]
        for index, row, own in numpy.stack([kept, rows, kept - starts[rows]], 1).tolist()
    ]
    found: dict[int, list[tuple[str, float]]] = {}
    senses = _with_probabilities(names, probabilities[kept])
    for row, sense in zip(numpy.where(rows < 0, kept // width, rows).tolist(), senses, strict=True):
        found.setdefault(row, []).append(sense)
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
