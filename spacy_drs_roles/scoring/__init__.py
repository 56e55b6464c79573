"""Exact scores for DRSs and frames."""

from .corpus import Score, compare, score, score_pairs
from .counts import Counts
from .documents import DocumentScore, score_drs
from .matching import Budget
from .significance import Difference

__all__ = [
    "Budget",
    "Counts",
    "Difference",
    "DocumentScore",
    "Score",
    "compare",
    "score",
    "score_drs",
    "score_pairs",
]
