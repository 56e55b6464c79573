"""Exact scores for DRSs and frames."""

from .causes import Cause
from .counts import Counts
from .documents import DocumentScore, score_drs
from .loss_by_cause import Loss, by_cause, losses
from .matching import Budget
from .modes import Mode
from .significance import Difference
from .systems import Contrast, System, contrasts
from .totals import Score, compare, score, score_pairs

__all__ = [
    "Budget",
    "Cause",
    "Contrast",
    "Counts",
    "Difference",
    "DocumentScore",
    "Loss",
    "Mode",
    "Score",
    "System",
    "by_cause",
    "compare",
    "contrasts",
    "losses",
    "score",
    "score_drs",
    "score_pairs",
]
