"""Fitting the merger's decision.

It is a logistic regression of whether an edit helps or harms, with each edit weighted by how much.
The fitted chance is then over a half just where the expected gain is positive.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...lang import load_lang
from ..edits import EDIT_KINDS, ROLES, STAGE_OF
from . import FEATURES, Calibration, default_calibration, offset_keys
from .outcomes import FOLDS, Outcome, Study

_NEWTON_STEPS = 50
# How firmly one parser's weights are held to the default ones.
_PULL_TO_DEFAULT = 3.0
_FIRMNESS = {ROLES: 4.0}  # the gold of roles is the least consistent
_PULL_OF_OFFSETS, _MIN_DOCUMENTS = 8.0, 2
_WORTHWHILE = 0.01  # F1 points


def fit(outcomes: Iterable[Outcome], start: Calibration, pull: float) -> Calibration:
    """`pull` is the L2 penalty on leaving the weights of `start`."""
    by_stage: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if outcome.gain:
            by_stage.setdefault(STAGE_OF[outcome.edit.kind], []).append(outcome)
    weights, offsets = dict(start.weights), dict(start.offsets)
    for stage, own in by_stage.items():
        names, earlier = FEATURES[stage], start.offsets.get(stage, {})
        keys, marks = _marks(own, earlier)
        fitted = _regress(
            np.hstack([np.array([outcome.features for outcome in own], dtype=float), marks]),
            np.array([outcome.gain for outcome in own]),
            np.array([*start.vectors[stage], *(earlier.get(key, 0.0) for key in keys)]),
            np.repeat([pull * _FIRMNESS.get(stage, 1), _PULL_OF_OFFSETS], [len(names), len(keys)]),
        )
        weights[stage] = dict(zip(names, fitted.round(4).tolist(), strict=False))
        later = zip(keys, fitted[len(names) :].round(2).tolist(), strict=True)
        offsets[stage] = {key: x for key, x in sorted({**earlier, **dict(later)}.items()) if x}
    return Calibration(weights, start.edits, offsets)


def fit_folds(outcomes: Sequence[Outcome], start: Calibration, pull: float) -> list[Calibration]:
    """For each fold, a calibration that has not seen its documents."""
    return [
        fit((one for one in outcomes if one.document % FOLDS != fold), start, pull)
        for fold in range(FOLDS)
    ]


def _marks(outcomes: Sequence[Outcome], known: Container[str]) -> tuple[list[str], np.ndarray]:
    """The offsets that there are enough documents for, and which outcome has which."""
    rows: dict[str, list[int]] = {}
    for row, outcome in enumerate(outcomes):
        for key in offset_keys(outcome.edit):
            rows.setdefault(key, []).append(row)
    keys = [
        key
        for key, own in rows.items()
        if key in known or len({outcomes[row].document for row in own}) >= _MIN_DOCUMENTS
    ]
    marks = np.zeros((len(outcomes), len(keys)))
    for column, key in enumerate(keys):
        marks[rows[key], column] = 1
    return keys, marks


def _regress(x: np.ndarray, gains: np.ndarray, origin: np.ndarray, pull: np.ndarray) -> np.ndarray:
    helps, sizes = gains > 0, abs(gains)
    weights = np.zeros(len(origin))
    for _ in range(_NEWTON_STEPS):
        chance = (1 + np.tanh(x @ weights / 2)) / 2
        gradient = x.T @ (sizes * (chance - helps)) + pull * (weights - origin)
        curvature = (x.T * (sizes * chance * (1 - chance))) @ x + np.diag(pull)
        step = np.linalg.solve(curvature, gradient)
        # A full step can overshoot where the data is separable.
        weights -= step / max(1.0, abs(step).max())
        if abs(step).max() < 1e-4:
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
