"""Fitting the merger's decision.

It is a logistic regression of whether an edit helps or harms, with each edit weighted by how much.
The fitted chance is then over a half just where the expected gain is positive.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..edits import EDIT_KINDS
from ..policies.role_features import FEATURE_NAMES
from . import Calibration, default_calibration
from .outcomes import FOLDS, Study

_NEWTON_STEPS = 50
# How firmly one parser's weights are held to the default ones.
_PULL_TO_DEFAULT = 8.0
_WORTHWHILE = 0.01  # F1 points


def fit(
    studies: Sequence[tuple[Study, float]],
    start: Calibration,
    pull: float,
    without_fold: int | None = None,
) -> Calibration:
    """Fit to weighted studies. `pull` is the L2 penalty on leaving the weights of `start`."""
    rows = [
        (outcome.features, outcome.gain * weight)
        for study, weight in studies
        for case in study.cases
        if case.fold != without_fold
        for outcome in case.outcomes
        if outcome.gain
    ]
    if not rows:
        return start
    x = np.array([features for features, _ in rows], dtype=float)
    gains = np.array([gain for _, gain in rows])
    helps, sizes = gains > 0, abs(gains)
    origin = np.array(start.vector)
    weights = np.zeros(len(origin))
    for _ in range(_NEWTON_STEPS):
        chance = (1 + np.tanh(x @ weights / 2)) / 2
        gradient = x.T @ (sizes * (chance - helps)) + pull * (weights - origin)
        curvature = (x.T * (sizes * chance * (1 - chance))) @ x + pull * np.eye(len(origin))
        step = np.linalg.solve(curvature, gradient)
        # A full step can overshoot where the data is separable.
        weights -= step / max(1.0, abs(step).max())
        if abs(step).max() < 1e-6:
            break
    named = sorted(zip(FEATURE_NAMES, weights.round(4).tolist(), strict=True))
    return Calibration(dict(named), start.edits)


def fit_folds(
    studies: Sequence[tuple[Study, float]], start: Calibration, pull: float
) -> list[Calibration]:
    """For each fold, a calibration that has not seen its documents."""
    return [fit(studies, start, pull, fold) for fold in range(FOLDS)]


class Calibrated(NamedTuple):
    """Gains are in F1 points. `calibration` is the default unless the fit beats it."""

    calibration: Calibration
    default_gain: float
    fitted_gain: float  # cross-validated

    @property
    def is_default(self) -> bool:
        return self.calibration == default_calibration()


def calibrate(study: Study) -> Calibrated:
    default = default_calibration()
    start = Calibration(default.weights, EDIT_KINDS)
    default_gain = study.gain([default])
    fitted_gain = study.gain(fit_folds([(study, 1.0)], start, _PULL_TO_DEFAULT))
    if fitted_gain < default_gain + _WORTHWHILE:
        return Calibrated(default, default_gain, fitted_gain)
    return Calibrated(fit([(study, 1.0)], start, _PULL_TO_DEFAULT), default_gain, fitted_gain)
