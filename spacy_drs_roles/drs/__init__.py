"""The DRS model, its two notations and their checks."""

from .model import Anchor, Change, Clause, Drs, Kind, Link, Notation, Problem, is_constant
from .signature import Release, canonical, infer_release, roles
from .streams import dump, dumps, load, loads, parse

__all__ = [
    "Anchor",
    "Change",
    "Clause",
    "Drs",
    "Kind",
    "Link",
    "Notation",
    "Problem",
    "Release",
    "canonical",
    "dump",
    "dumps",
    "infer_release",
    "is_constant",
    "load",
    "loads",
    "parse",
    "roles",
]
