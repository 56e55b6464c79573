"""The fitted decision of the merger, and its file."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from math import tanh
from operator import mul
from typing import Any

from ...errors import InputError
from ...files import StrPath, open_output, read_lines
from ..edits import EDIT_KINDS
from ..policies.role_features import FEATURE_NAMES
from ..steps import Features

FORMAT = "drs-roles calibration"
VERSION = 1


@dataclass(frozen=True)
class Calibration:
    """Weights for the log odds that an edit helps, and the kinds of edit that are on."""

    weights: dict[str, float]
    edits: tuple[str, ...] = EDIT_KINDS

    @cached_property
    def vector(self) -> list[float]:
        """The weights in the order of the features."""
        return [self.weights.get(name, 0.0) for name in FEATURE_NAMES]

    def confidence(self, features: Features) -> float:
        log_odds = sum(map(mul, self.vector, features))
        return (1 + tanh(log_odds / 2)) / 2

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "edits": [*self.edits],
            "weights": self.weights,
        }

    @classmethod
    def from_dict(cls, data: Any, path: StrPath | None = None) -> "Calibration":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError("this is not a calibration; make one with drs-roles calibrate", path)
        if data.get("version") != VERSION:
            found = f"this calibration has version {data.get('version')!r}, not {VERSION}"
            raise InputError(f"{found}; run drs-roles calibrate again", path)
        weights, edits = data.get("weights"), data.get("edits")
        if not isinstance(weights, dict) or not all(map(_is_weight, weights.values())):
            raise InputError("'weights' must map names to numbers", path)
        if not isinstance(edits, list | tuple) or any(kind not in EDIT_KINDS for kind in edits):
            raise InputError(f"'edits' must list some of {', '.join(EDIT_KINDS)}", path)
        return cls(dict(weights), tuple(edits))

    @classmethod
    def load(cls, path: StrPath) -> "Calibration":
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


def _is_weight(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e6


@cache
def default_calibration() -> Calibration:
    path = files("spacy_drs_roles") / "data" / "en" / "calibration.json"
    return Calibration.from_dict(json.loads(path.read_bytes()))
