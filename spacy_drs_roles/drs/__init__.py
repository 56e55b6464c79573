"""The DRS model, its two notations and their checks."""

from .editing import Draft, apply_changes, try_changes
from .formats.streams import dump, dumps, load, loads, parse
from .inverses import canonical
from .model import (
    Anchor,
    Change,
    Clause,
    Concept,
    Drs,
    Kind,
    Layout,
    Link,
    Notation,
    Problem,
    ProblemKind,
    is_constant,
)
from .pairing import Pairing, load_pairs, pair_drss
from .signature import Release, infer_release, roles
from .validation import problems

__all__ = [
    "Anchor",
    "Change",
    "Clause",
    "Concept",
    "Draft",
    "Drs",
    "Kind",
    "Layout",
    "Link",
    "Notation",
    "Pairing",
    "Problem",
    "ProblemKind",
    "Release",
    "apply_changes",
    "canonical",
    "dump",
    "dumps",
    "infer_release",
    "is_constant",
    "load",
    "load_pairs",
    "loads",
    "pair_drss",
    "parse",
    "problems",
    "roles",
    "try_changes",
]
