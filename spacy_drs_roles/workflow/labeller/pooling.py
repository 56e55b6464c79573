"""Several teachers' labels as one set, by averaging their probabilities."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ...batching import batches
from ...errors import InputError
from ...files import open_output
from ...ml.head.decoding import DECIMALS, MIN_PROBABILITY
from ...srl import jsonl
from ...srl.frames import Argument, Candidate, Frame, Labelling, scored_pairs, split_label
from .joining import long_sentences

GROUP_TEXTS = 2000
JOINED_SHARE = 0.05


def pool(folders: Sequence[Path], connectives: Sequence[str], output: Path) -> int:
    """Average the shards of each folder, and add long sentences. Returns the number of texts."""
    shards = [sorted(folder.glob("shard-*.jsonl")) for folder in folders]
    for folder, paths in zip(folders, shards, strict=True):
        if not paths:
            raise InputError("this folder has no shards from `workflow teach`", folder)
    opinions = zip(*(chain.from_iterable(map(jsonl.load, paths)) for paths in shards), strict=False)
    count = 0
    with open_output(output) as file:
        for group in batches(opinions, GROUP_TEXTS):
            pooled = list(map(average, group))
            joined = long_sentences(pooled, connectives, int(JOINED_SHARE * len(pooled)))
            count += jsonl.dump(chain(pooled, joined), file)
    return count


def average(opinions: Sequence[Labelling]) -> Labelling:
    """Spans, and ties between tags, go to the earliest teacher that has them."""
    first = opinions[0]
    if any(other.tokens != first.tokens for other in opinions):
        raise InputError(f"the teachers did not all label the text {first.text!r}")
    totals: dict[tuple[int, int], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    spans: dict[tuple[int, int], Argument] = {}
    for opinion in opinions:
        for predicate, head, labels in scored_pairs(opinion):
            for label, probability in labels:
                totals[predicate, head][label] += probability / len(opinions)
        for predicate, arguments in opinion.frames:
            for argument in arguments:
                spans.setdefault((predicate, argument.head), argument)
    frames: dict[int, list[Argument]] = defaultdict(list)
    candidates = []
    for (predicate, head), total in sorted(totals.items()):
        ranked = sorted(total.items(), key=lambda item: -item[1])
        labels = tuple((name, round(p, DECIMALS)) for name, p in ranked if p >= MIN_PROBABILITY)
        spanned = spans.get((predicate, head))
        if spanned and labels and labels[0][1] > 1 - sum(total.values()):
            role, inverse = split_label(labels[0][0])
            frames[predicate].append(
                spanned._replace(
                    role=role, inverse=inverse, score=labels[0][1], alternatives=labels[1:]
                )
            )
        elif labels:
            candidates.append(Candidate(predicate, head, labels))
    tags = {
        name: [
            Counter(votes).most_common(1)[0][0]
            for votes in zip(*(one.tags[name] for one in opinions if name in one.tags), strict=True)
        ]
        for name in first.tags
    }
    decoded = [Frame(predicate, tuple(arguments)) for predicate, arguments in frames.items()]
    return replace(first, frames=decoded, candidates=candidates, tags=tags)
