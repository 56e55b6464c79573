"""The fitted decision of the merger, and its file."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import tanh
from operator import mul
from typing import Any, cast

from ...drs.model import unquote
from ...errors import InputError
from ...files import StrPath, open_output, read_lines
from ...lang import Lang, load_lang
from ..edits import CONCEPTS, EDIT_KINDS, NAME, NAMES, ROLE_KINDS, ROLES, SENSES, STAGE_OF, Edit
from ..policies.concept_edits import CONCEPT_FEATURES
from ..policies.evidence import LONG_SENTENCE
from ..policies.name_edits import NAME_FEATURES
from ..policies.role_features import LONG_DELETION, ROLE_FEATURES
from ..steps import Features

FORMAT = "drs-roles calibration"
VERSION = 2
FEATURES = {
    NAMES: NAME_FEATURES,
    CONCEPTS: CONCEPT_FEATURES,
    SENSES: CONCEPT_FEATURES,
    ROLES: ROLE_FEATURES,
}

Weights = Mapping[str, Mapping[str, float]]  # by stage, then by feature

_SINCE_VERSION_2 = "SBN", LONG_SENTENCE, LONG_DELETION  # features of roles


@dataclass(frozen=True)
class Calibration:
    """Weights for the log odds that an edit helps, and the kinds of edit that are on.

    `offsets` add to the log odds of edits that remove or write a certain role or sense.
    """

    weights: Weights
    edits: tuple[str, ...] = EDIT_KINDS
    offsets: Weights = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_names(self.weights, FEATURES, "stage")
        _check_names({*self.offsets, *FEATURES}, FEATURES, "stage")
        for stage, names in FEATURES.items():
            _check_names(self.weights[stage], names, f"feature of {stage}")

    @classmethod
    def blank(cls, edits: Iterable[str] = EDIT_KINDS, **weights: dict[str, float]) -> Calibration:
        """All weights are zero but these, so a stage without any makes no edit."""
        zeros = {stage: dict.fromkeys(names, 0.0) for stage, names in FEATURES.items()}
        return cls({stage: zeros[stage] | weights.get(stage, {}) for stage in zeros}, tuple(edits))

    @cached_property
    def vectors(self) -> dict[str, list[float]]:
        """Each stage's weights, in the order of its features."""
        return {stage: [self.weights[stage][n] for n in names] for stage, names in FEATURES.items()}

    def confidence(self, edit: Edit, features: Features) -> float:
        stage = STAGE_OF[edit.kind]
        log_odds = sum(map(mul, self.vectors[stage], features))
        if offsets := self.offsets.get(stage):
            log_odds += sum(offsets.get(key, 0.0) for key in offset_keys(edit))
        return (1 + tanh(log_odds / 2)) / 2

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "edits": [*self.edits],
            "weights": self.weights,
            "offsets": self.offsets,
        }

    @classmethod
    def from_dict(cls, data: Any, path: StrPath | None = None) -> Calibration:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError("this is not a calibration; make one with drs-roles calibrate", path)
        version, weights, edits = map(data.get, ("version", "weights", "edits"))
        if version not in (1, VERSION):
            found = f"this calibration has version {version!r}, not {VERSION}"
            raise InputError(f"{found}; run drs-roles calibrate again", path)
        kinds = ROLE_KINDS if version == 1 else EDIT_KINDS
        if not isinstance(edits, list | tuple) or any(kind not in kinds for kind in edits):
            raise InputError(f"'edits' must list some of {', '.join(kinds)}", path)
        if version == 1 and isinstance(weights, dict):
            weights = _from_version_1(weights)
        offsets = data.get("offsets", {})
        for name, table in ("weights", weights), ("offsets", offsets):
            if not isinstance(table, dict) or not all(map(_are_weights, table.values())):
                raise InputError(f"'{name}' must map names to numbers, for each stage", path)
        if version == 1:
            offsets = {**default_calibration(load_lang()).offsets, ROLES: {}}
        try:
            return cls(cast(Weights, weights), tuple(edits), offsets)
        except InputError as error:
            raise InputError(f"{error}; run drs-roles calibrate again", path) from None

    @classmethod
    def load(cls, path: StrPath) -> Calibration:
        try:
            data = json.loads("\n".join(line for _, line in read_lines(path)))
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise InputError("this is not a calibration: it is not JSON", path, line) from None
        return cls.from_dict(data, path)

    def save(self, path: StrPath | None) -> None:
        with open_output(path) as file:
            file.write(json.dumps(self.to_dict(), indent=1) + "\n")


def offset_keys(edit: Edit) -> list[str]:
    """Such as `old be.v.01`, `new Theme` and `Agent > Theme`."""
    if edit.kind in ROLE_KINDS:
        old, new = (" ".join(link.name for link in side) for side in (edit.before, edit.after))
        return [f"old {old}", f"new {new}", f"{old} > {new}"]
    if edit.kind == NAME:
        return []
    old, new = (f"{link.name}.{unquote(link.source)}" for link in edit.before + edit.after)
    return [f"old {old}", f"new {new}"]


def _from_version_1(roles: dict[str, float]) -> dict[str, Any]:
    """It weighs roles only. The other kinds stay off, and if asked for get the default weights."""
    newer = dict.fromkeys(_SINCE_VERSION_2, 0.0)
    return {**default_calibration(load_lang()).weights, ROLES: newer | roles}


def _are_weights(weights: object) -> bool:
    return isinstance(weights, dict) and all(
        isinstance(value, int | float) and abs(value) < 1e6 for value in weights.values()
    )


def _check_names(given: Iterable[str], known: Iterable[str], what: str) -> None:
    if unknown := sorted({*given} - {*known}):
        raise InputError(f"the calibration weighs {unknown[0]!r}, which is no {what}")
    if missing := sorted({*known} - {*given}):
        raise InputError(f"the calibration has no weight for {missing[0]!r}, a {what}")


@cache
def default_calibration(lang: Lang) -> Calibration:
    return Calibration.from_dict(lang.read("calibration"))
