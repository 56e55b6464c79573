"""What a repair reports."""

from typing import NamedTuple

from ..model import Drs, ProblemKind, Span


class Fix(NamedTuple):
    """One change. `line` and `span` are in the DRS as it was. An insertion has no `before`."""

    kind: ProblemKind
    line: int
    span: Span
    before: str
    after: str
    reason: str


class Repaired(NamedTuple):
    drs: Drs
    fixes: tuple[Fix, ...]
