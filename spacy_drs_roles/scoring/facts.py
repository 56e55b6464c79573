"""What is counted in a DRS."""

from enum import StrEnum
from typing import NamedTuple

MEMBER = "member"  # SBN's edge from a box to each of its concepts
BOX = "box"


class Group(StrEnum):
    OPERATORS = "operators"
    ROLES = "roles"
    CONCEPTS = "concepts"


class Fact(NamedTuple):
    """One counted thing. Two facts match if their labels are equal and their variables map."""

    label: str  # everything but the variables
    variables: tuple[str, ...]  # the last is the one that the fact is about
    group: Group
    name: str  # the role (never an inverse), operator or concept
    clause: int | None = None  # its index in `Drs.clauses`
    symmetric: bool = False  # the last two variables may change places
