"""Several output files, scored on the same gold documents."""

from collections.abc import Sequence
from typing import NamedTuple

from ..drs import Drs, Release, load, load_pairs, pair_drss
from ..errors import InputError
from ..files import StrPath, check_one_standard_input
from .matching import DEFAULT_BUDGET, Budget
from .totals import Score, score_pairs


class Runs(NamedTuple):
    pairs: list[list[tuple[Drs, Drs]]]  # of the documents that all files have, in the first's order
    scores: list[Score]
    only_gold: list[list[Drs]]  # for each file, what found no partner
    only_predicted: list[list[Drs]]

    @property
    def gold(self) -> list[Drs]:
        return [gold for _, gold in self.pairs[0]]


def score_files(
    predicted: Sequence[StrPath],
    gold: StrPath,
    release: Release | None = None,
    budget: Budget = DEFAULT_BUDGET,
    strict: bool = False,
) -> Runs:
    """Score each file. Where ids pair the documents, only those that all files have count."""
    check_one_standard_input(*predicted, gold)
    first = load_pairs(predicted[0], gold)
    if not first.pairs:
        raise InputError("there are no documents to score", gold)
    # The gold is read once: that is quicker, and it may be a pipe.
    answers = sorted([*(drs for _, drs in first.pairs), *first.only_gold], key=_place)
    others = (load(path, len(answers), answers[0].notation) for path in predicted[1:])
    pairings = [first, *(pair_drss(drss, answers) for drss in others)]
    partners = [{_place(pair[1]): pair for pair in pairing.pairs} for pairing in pairings]
    shared = [place for place in partners[0] if all(place in each for each in partners)]
    if not shared:
        raise InputError("no gold document has a prediction in every file", gold)
    pairs = [[each[place] for place in shared] for each in partners]
    return Runs(
        pairs,
        [score_pairs(each, release, budget, strict=strict) for each in pairs],
        [pairing.only_gold for pairing in pairings],
        [pairing.only_predicted for pairing in pairings],
    )


def _place(drs: Drs) -> tuple[str, int]:
    return drs.path or "", drs.line
