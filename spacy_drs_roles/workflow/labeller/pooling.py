"""Several opinions of one text as one labelling: teachers are averaged, and gold overrules them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...ml.head.decoding import DECIMALS, MIN_PROBABILITY
from ...srl.frames import (
    ANY_ROLE,
    Argument,
    Candidate,
    Distribution,
    Frame,
    Labelling,
    scored_pairs,
    split_label,
)

HINT_ODDS = 3.0  # how much likelier a role becomes if the gold hints at it
GOLD_HEAD_BONUS = 0.1

Pair = tuple[int, int]


def average(opinions: Sequence[Labelling]) -> Labelling:
    """Spans, and ties between tags, go to the earliest teacher that has them."""
    first = opinions[0]
    if len(opinions) == 1:
        return first
    labels: dict[Pair, list[Distribution]] = defaultdict(list)
    spans: dict[Pair, Argument] = {}
    for opinion in opinions:
        for predicate, head, distribution in scored_pairs(opinion):
            labels[predicate, head].append(distribution)
        spans = _arguments(opinion) | spans
    arguments: dict[Pair, Argument] = {}
    candidates = []
    for pair, distributions in sorted(labels.items()):
        mean = _mean(distributions, len(opinions))
        if pair in spans and mean and mean[0][1] > 1 - sum(p for _, p in mean):
            arguments[pair] = _labelled(spans[pair], mean)
        elif mean:
            candidates.append(Candidate(*pair, mean))
    tags = {
        name: [
            Counter(votes).most_common(1)[0][0]
            for votes in zip(*(one.tags[name] for one in opinions if name in one.tags), strict=True)
        ]
        for name in first.tags
    }
    senses = {
        token: _mean([one.senses.get(token, ()) for one in opinions], len(opinions))
        for token in sorted({token for one in opinions for token in one.senses})
    }
    return replace(
        first, frames=_frames(arguments), candidates=candidates, tags=tags, senses=senses
    )


def overrule(taught: Labelling, gold: Labelling) -> Labelling:
    """The gold, with a teacher's word wherever the gold leaves something open."""
    opinions = {(predicate, head): labels for predicate, head, labels in scored_pairs(taught)}
    taught_arguments = _arguments(taught)

    def is_open(predicate: int, head: int) -> bool:
        return predicate in gold.open_predicates or head in gold.open_heads

    arguments = {pair: one for pair, one in taught_arguments.items() if is_open(*pair)}
    for (predicate, _), argument in _arguments(gold).items():
        head = _likeliest_head(predicate, argument, opinions)
        argument = argument._replace(head=head)
        if argument.head_only and (spanned := taught_arguments.get((predicate, head))):
            argument = argument._replace(start=spanned.start, end=spanned.end, head_only=False)
        arguments[predicate, head] = _named(argument, opinions.get((predicate, head), ()))
    candidates = [
        one for one in taught.candidates if is_open(*one[:2]) and one[:2] not in arguments
    ]
    result = replace(taught, frames=_frames(arguments), candidates=candidates, id=gold.id)
    return _with_gold_tags(result, gold) if taught.tags else result


def _likeliest_head(
    predicate: int, argument: Argument, opinions: Mapping[Pair, Distribution]
) -> int:
    """Gold without a tree has spans, but only guesses their heads."""

    def chance(head: int) -> float:
        bonus = GOLD_HEAD_BONUS if head == argument.head else 0.0
        return bonus + sum(p for _, p in opinions.get((predicate, head), ()))

    return max(range(argument.start, argument.end), key=chance)


def _named(argument: Argument, opinion: Distribution) -> Argument:
    """Where the gold has a role but at most hints at its name, the teacher names it."""
    hints = {argument.label, *dict(argument.alternatives)}
    if ANY_ROLE not in hints or not opinion:
        return argument
    weights = {label: p * (HINT_ODDS if label in hints else 1) for label, p in opinion}
    return _labelled(argument, _mean([tuple(weights.items())], sum(weights.values())))


def _with_gold_tags(taught: Labelling, gold: Labelling) -> Labelling:
    tags = {
        name: [
            guess if given is None else given
            for guess, given in zip(layer, gold.tags.get(name, layer), strict=True)
        ]
        for name, layer in taught.tags.items()
    }
    senses = dict(taught.senses)
    for token, lemma in enumerate(gold.tags.get("concept", ())):
        if lemma is not None:
            start = f"{lemma}.{gold.tags['sense'][token]}."  # matches if the number is left open
            fitting = tuple(one for one in senses.pop(token, ()) if one[0].startswith(start))
            if fitting:
                senses[token] = _mean([fitting], sum(p for _, p in fitting))
    return replace(taught, tags=tags, senses=senses)


def _mean(distributions: Iterable[Distribution], divisor: float) -> Distribution:
    totals: dict[str, float] = defaultdict(float)
    for distribution in distributions:
        for name, probability in distribution:
            totals[name] += probability / divisor
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    return tuple((name, round(p, DECIMALS)) for name, p in ranked if p >= MIN_PROBABILITY)


def _labelled(argument: Argument, labels: Distribution) -> Argument:
    role, inverse = split_label(labels[0][0])
    return argument._replace(
        role=role, inverse=inverse, score=labels[0][1], alternatives=labels[1:]
    )


def _arguments(labelling: Labelling) -> dict[Pair, Argument]:
    return {(frame.predicate, a.head): a for frame in labelling.frames for a in frame.arguments}


def _frames(arguments: Mapping[Pair, Argument]) -> list[Frame]:
    frames: dict[int, list[Argument]] = defaultdict(list)
    for (predicate, _), argument in sorted(arguments.items()):
        frames[predicate].append(argument)
    return [Frame(predicate, tuple(found)) for predicate, found in frames.items()]
