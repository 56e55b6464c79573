"""The choices that a merger offers."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from ..errors import DrsRolesError


class Policy(StrEnum):
    EVIDENCE = "evidence"
    PAPER = "paper"


class Matching(StrEnum):
    AUTO = "auto"  # by anchors where a DRS has them
    TOKEN = "token"
    CONCEPT = "concept"


def one_of(name: str, choices: Collection[str], what: str) -> str:
    if name not in choices:
        raise DrsRolesError(f"'{name}' is no {what}; choose from {', '.join(sorted(choices))}")
    return name


def some_of(names: str | Iterable[str], choices: Collection[str], what: str) -> frozenset[str]:
    """Check a list of names, which may be one string with commas."""
    listed = names.replace(",", " ").split() if isinstance(names, str) else names
    return frozenset(one_of(name, choices, what) for name in listed)
