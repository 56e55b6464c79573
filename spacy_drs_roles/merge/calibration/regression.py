"""Fitting the merger's decision.

It is a logistic regression of whether an edit helps or harms, with each edit weighted by how much.
The fitted chance is then over a half just where the expected gain is positive.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...lang import load_lang
from ..edits import EDIT_KINDS, STAGE_OF
from . import FEATURES, Calibration, default_calibration
from .outcomes import FOLDS, Outcome, Study

_NEWTON_STEPS = 50
# How firmly one parser's weights are held to the default ones.
_PULL_TO_DEFAULT = 8.0
_WORTHWHILE = 0.01  # F1 points


def fit(outcomes: Iterable[Outcome], start: Calibration, pull: float) -> Calibration:
    """`pull` is the L2 penalty on leaving the weights of `start`."""
    by_stage: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if outcome.gain:
            by_stage.setdefault(STAGE_OF[outcome.kind], []).append(outcome)
    weights = dict(start.weights)
    for stage, own in by_stage.items():
        vector = _regress(own, np.array(start.vectors[stage]), pull)
        weights[stage] = dict(zip(FEATURES[stage], vector.round(4).tolist(), strict=True))
    return Calibration(weights, start.edits)


def fit_folds(outcomes: Sequence[Outcome], start: Calibration, pull: float) -> list[Calibration]:
    """For each fold, a calibration that has not seen its documents."""
    return [fit((o for o in outcomes if o.fold != fold), start, pull) for fold in range(FOLDS)]


def _regress(outcomes: Sequence[Outcome], origin: np.ndarray, pull: float) -> np.ndarray:
    x = np.array([outcome.features for outcome in outcomes], dtype=float)
    gains = np.array([outcome.gain for outcome in outcomes])
    helps, sizes = gains > 0, abs(gains)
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
    return weights


class Calibrated(NamedTuple):
    """Gains are in F1 points. `calibration` is the default unless the fit beats it."""

    calibration: Calibration
    is_default: bool
    default_gain: float
    fitted_gain: float  # cross-validated


def calibrate(study: Study) -> Calibrated:
    default = default_calibration(load_lang(study.lang))
    start = replace(default, edits=EDIT_KINDS)
    outcomes = study.word_outcomes()
    outcomes += study.role_outcomes(fit(outcomes, start, _PULL_TO_DEFAULT))
    default_gain = study.gain(study.merge([default]))
    fitted_gain = study.gain(study.merge(fit_folds(outcomes, start, _PULL_TO_DEFAULT)))
    is_default = fitted_gain < default_gain + _WORTHWHILE
    calibration = default if is_default else fit(outcomes, start, _PULL_TO_DEFAULT)
    return Calibrated(calibration, is_default, default_gain, fitted_gain)
