"""Several output files, scored on the same gold documents."""

from collections.abc import Sequence
from typing import NamedTuple

from ..drs import Drs, Release, load_pairs
from ..errors import InputError
from ..files import STANDARD_STREAM, StrPath
from .corpus import Score, score_pairs
from .matching import DEFAULT_BUDGET, Budget


class Runs(NamedTuple):
    gold: list[Drs]  # those that every file has, in the first file's order
    scores: list[Score]
    only_gold: list[list[Drs]]  # for each file, what found no partner
    only_predicted: list[list[Drs]]


def score_files(
    predicted: Sequence[StrPath],
    gold: StrPath,
    release: Release | None = None,
    budget: Budget = DEFAULT_BUDGET,
) -> Runs:
    """Score each file. Where ids pair the documents, only those that all files have count."""
    if len(predicted) > 1 and str(gold) == STANDARD_STREAM:
        raise InputError("the gold can be standard input for only one output file")
    if [*map(str, predicted)].count(STANDARD_STREAM) > 1:
        raise InputError("only one of the files can be standard input")
    pairings = [load_pairs(path, gold) for path in predicted]
    partners = [{(one.path, one.line): (our, one) for our, one in each.pairs} for each in pairings]
    shared = [place for place in partners[0] if all(place in each for each in partners)]
    if not shared:
        raise InputError("there are no documents to score", gold)
    return Runs(
        [partners[0][place][1] for place in shared],
        [score_pairs([each[place] for place in shared], release, budget) for each in partners],
        [pairing.only_gold for pairing in pairings],
        [pairing.only_predicted for pairing in pairings],
    )
