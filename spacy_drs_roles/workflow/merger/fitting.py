"""Fitting the merger's default calibrations to the parsers' dev outputs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ...errors import InputError
from ...lang import load_lang
from ...lang.spelling import fingerprint
from ...merge import EDIT_KINDS, Calibration
from ...merge.calibration import default_calibration
from ...merge.calibration.outcomes import Outcome, Study
from ...merge.calibration.regression import fit, fit_folds
from ...merge.policies.evidence import LONG_SENTENCE
from ...merge.policies.role_features import LONG_DELETION
from ...srl.frames import Labelling
from ...viz.tables import Table
from ..leakage import Leakage
from ..sources import ENGLISH, OTHER_LANGUAGES, Sources
from .outputs import GOLD, gold_outputs, parser_outputs
from .trials import Trial

LabelTexts = Callable[[list[str], str], Iterable[Labelling]]  # texts, and their language

# The default must suit parsers better than these, so the best ones count most, and a perfect
# one counts too. Each weight is for one document.
WEIGHTS = {
    "Boxer": 0.3,
    "N18": 1.0,
    "N19": 2.0,
    "N20": 2.0,
    "Neural Boxer": 1.0,
    "Neural Boxer 5": 1.0,
    "T5": 2.0,
    "DRS-MLM": 4.0,
    "ByT5": 4.0,
    "gold 3.0.0": 0.05,
    "gold 4.0.0": 0.15,
    "gold 5.1.0": 1.5,
}
_WEIGHT_OF_OTHER_GOLD = 0.6  # the parsers of German, Dutch and Italian are further from perfect
PULL = 3.0
# The dev sentences are too short to show how much more the labeller errs in long ones.
_CAUTION = {LONG_SENTENCE: -5.0}
PRIOR = Calibration.blank(
    names=_CAUTION, concepts=_CAUTION, senses=_CAUTION, roles=_CAUTION | {LONG_DELETION: -20.0}
)
_PULL_TO_ENGLISH = 20.0


class Sample(NamedTuple):
    """A parser's dev documents that may be fitted on."""

    parser: str
    study: Study
    runs: int = 1

    @property
    def name(self) -> str:
        return GOLD if self.parser.startswith(GOLD) else self.parser

    @property
    def weight(self) -> float:
        is_other_gold = self.name == GOLD and self.study.lang != ENGLISH
        return (_WEIGHT_OF_OTHER_GOLD if is_other_gold else WEIGHTS[self.parser]) / self.runs


def fit_default(
    sources: Sources, lang: str, label: LabelTexts, pooled: bool = True
) -> tuple[Calibration, Table]:
    """The other languages have few dev outputs, so they pool them and lean on the English fit."""
    if lang == ENGLISH:
        return Fit(dev_samples(sources, lang, label), PRIOR, PULL).default(lang)
    codes = OTHER_LANGUAGES if pooled else [lang]
    samples = [sample for code in codes for sample in dev_samples(sources, code, label)]
    return Fit(samples, default_calibration(load_lang()), _PULL_TO_ENGLISH).default(lang)


def dev_samples(sources: Sources, lang: str, label: LabelTexts) -> list[Sample]:
    leakage = Leakage.read(sources, lang)
    outputs = parser_outputs(sources, "dev", lang) + gold_outputs(sources, "dev", lang)
    trials = [Trial.read(output).where(leakage.may_fit) for output in outputs]
    texts = sorted({text for trial in trials for text in trial.texts})
    labellings = {fingerprint(labelling.text): labelling for labelling in label(texts, lang)}
    if missing := [text for text in texts if fingerprint(text) not in labellings]:
        raise InputError(f"{len(missing)} dev texts have no roles, such as {missing[0]!r}")

    def sample(trial: Trial) -> Sample:
        roles = [labellings[fingerprint(text)] for text in trial.texts]
        documents = (one for run in trial.runs for one in zip(run, roles, trial.gold, strict=True))
        return Sample(trial.parser, Study(documents, trial.release, lang), len(trial.runs))

    return [sample(trial) for trial in trials if trial.gold]


class Fit:
    """Outcomes of all samples, from which the weights leave those of `start` by `pull`."""

    def __init__(self, samples: list[Sample], start: Calibration, pull: float) -> None:
        self.start = replace(start, edits=EDIT_KINDS)
        self.pull = pull
        self._outcomes = {sample: sample.study.word_outcomes() for sample in samples}
        of_words = fit(self._weighted(), self.start, pull)
        for sample, outcomes in self._outcomes.items():
            outcomes += sample.study.role_outcomes(of_words)

    def default(self, lang: str) -> tuple[Calibration, Table]:
        """The language's calibration, and its gains on dev.

        A kind of edit stays on if it pays on the parsers, also with each left out of the fit.
        """
        samples = [sample for sample in self._outcomes if sample.study.lang == lang]
        folds = fit_folds([*self._weighted()], self.start, self.pull)
        fitted = {sample: _gains(sample.study, folds) for sample in samples}
        others = {
            name: fit_folds([*self._weighted(name)], self.start, self.pull)
            for name in {sample.name for sample in samples}
        }
        left_out = {sample: _gains(sample.study, others[sample.name]) for sample in samples}
        kinds = tuple(kind for kind in EDIT_KINDS if _pays(kind, fitted) and _pays(kind, left_out))
        folds = [replace(each, edits=kinds) for each in folds]
        default = [
            fitted[one][None] if kinds == EDIT_KINDS else one.study.gain(one.study.merge(folds))
            for one in samples
        ]
        rows = {
            "default": default,
            "all kinds of edit": [gains[None] for gains in fitted.values()],
            "all, with the parser left out of the fit": [each[None] for each in left_out.values()],
            **{f"without {k}": [gains[k] for gains in fitted.values()] for k in EDIT_KINDS},
        }
        cells = [[name, *(f"{gain:+.2f}" for gain in row)] for name, row in rows.items()]
        table = Table(["cross-validated gain", *(sample.parser for sample in samples)], cells)
        return replace(fit(self._weighted(), self.start, self.pull), edits=kinds), table

    def _weighted(self, without: str | None = None) -> Iterator[Outcome]:
        for sample, outcomes in self._outcomes.items():
            if sample.name != without:
                yield from (one._replace(gain=one.gain * sample.weight) for one in outcomes)


def _gains(study: Study, folds: list[Calibration]) -> dict[str | None, float]:
    """By the kind of edit that is left out, if any."""
    merged = study.merge(folds)
    gains: dict[str | None, float] = {None: study.gain(merged)}
    for kind in EDIT_KINDS:
        others = tuple(other for other in EDIT_KINDS if other != kind)
        cases = [case for case, one in merged.items() if any(e.kind == kind for e in one.edits)]
        again = study.merge([replace(each, edits=others) for each in folds], cases)
        gains[kind] = study.gain(merged | again)
    return gains


def _pays(kind: str, gains: Mapping[Sample, dict[str | None, float]]) -> bool:
    def worth(sample: Sample, own: dict[str | None, float]) -> float:
        return sample.weight * sum(sample.study.cases.values()) * (own[None] - own[kind])

    return sum(worth(sample, own) for sample, own in gains.items() if sample.name != GOLD) > 0
