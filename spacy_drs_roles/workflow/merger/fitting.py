"""Fitting the merger's default calibration to the parsers' dev outputs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from statistics import mean

from ...drs import Drs
from ...errors import InputError
from ...merge import EDIT_KINDS, Calibration
from ...merge.calibration.fitting import fit, fit_folds
from ...merge.calibration.outcomes import Study
from ...srl.frames import Labelling
from ...srl.tokens import fingerprint
from ...viz.tables import Table
from ..sources import Sources
from .outputs import parser_outputs
from .trials import Trial

Labeller = Callable[[list[str]], Iterable[Labelling]]
Studies = Mapping[str, list[Study]]  # the runs of each parser

GOLD = "gold"
# The default must suit parsers better than these, so the best ones count most, and a perfect
# one counts too.
WEIGHTS = {"Boxer": 0.3, "N18": 0.7, "N19": 1.0, "N20": 2.0, "Neural Boxer": 1.5, GOLD: 0.8}
PULL = 10.0


def dev_studies(sources: Sources, label: Labeller) -> dict[str, list[Study]]:
    trials = [Trial.read(output) for output in parser_outputs(sources, "dev")[:5]]
    texts = sorted({text for trial in trials for text in trial.texts})
    labellings = {fingerprint(labelling.text): labelling for labelling in label(texts)}
    if missing := [text for text in texts if fingerprint(text) not in labellings]:
        raise InputError(f"{len(missing)} dev texts have no roles, such as {missing[0]!r}")

    def study(trial: Trial, run: list[Drs]) -> Study:
        roles = [labellings[fingerprint(text)] for text in trial.texts]
        return Study(zip(run, roles, trial.gold, strict=True), trial.release)

    studies = {trial.parser: [study(trial, run) for run in trial.runs] for trial in trials}
    by_release = {trial.release: trial for trial in trials}
    return studies | {GOLD: [study(trial, trial.gold) for trial in by_release.values()]}


def _weighted(studies: Studies, without: str | None = None) -> list[tuple[Study, float]]:
    return [
        (run, WEIGHTS[parser] / len(runs))
        for parser, runs in studies.items()
        for run in runs
        if parser != without
    ]


def fit_default(studies: Studies) -> tuple[Calibration, Table]:
    """The calibration, and its gains on dev. A kind of edit stays on if it pays there."""

    def gains(folds: list[Calibration], kinds: Iterable[str]) -> dict[str, float]:
        folds = [replace(each, edits=tuple(kinds)) for each in folds]
        return {name: mean(run.gain(folds) for run in runs) for name, runs in studies.items()}

    def worth(row: dict[str, float]) -> float:
        return sum(WEIGHTS[name] * gain for name, gain in row.items())

    blank = Calibration({})
    folds = fit_folds(_weighted(studies), blank, PULL)
    every = gains(folds, EDIT_KINDS)
    without = {kind: gains(folds, [k for k in EDIT_KINDS if k != kind]) for kind in EDIT_KINDS}
    kinds = tuple(kind for kind in EDIT_KINDS if worth(without[kind]) < worth(every))
    blank = Calibration({}, kinds)
    left_out = {
        name: mean(run.gain(fit_folds(_weighted(studies, name), blank, PULL)) for run in runs)
        for name, runs in studies.items()
    }
    rows = {
        "default": gains(folds, kinds),
        "parser left out of the fit": left_out,
        "all kinds of edit": every,
        **{f"without {kind}": row for kind, row in without.items()},
    }
    cells = [[name, *(f"{gain:+.2f}" for gain in row.values())] for name, row in rows.items()]
    return fit(_weighted(studies), blank, PULL), Table(["cross-validated gain", *studies], cells)
