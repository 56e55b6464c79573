"""The DRS model, its two notations and their checks."""

from .editing import apply_changes, try_changes
from .formats.streams import dump, dumps, load, loads, parse
from .model import Anchor, Change, Clause, Drs, Kind, Layout, Link, Notation, Problem, is_constant
from .pairing import Pairing, load_pairs, pair_drss
from .signature import Release, canonical, infer_release, roles
from .validation import problems

__all__ = [
    "Anchor",
    "Change",
    "Clause",
    "Drs",
    "Kind",
    "Layout",
    "Link",
    "Notation",
    "Pairing",
    "Problem",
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
