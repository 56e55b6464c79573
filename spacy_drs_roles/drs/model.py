"""One model for a DRS, whichever notation it was written in."""

from collections.abc import Callable
from enum import Enum, StrEnum
from functools import partial
from typing import NamedTuple


class Notation(StrEnum):
    CLAUSES = "clauses"
    SBN = "sbn"


class Layout(Enum):
    CLAUSES = "clause notation"
    MULTI_LINE = "multi-line SBN"
    ONE_LINE = "one-line SBN"
    WITH_ID = "id,sbn"
    WITH_TEXT = "text<TAB>sbn"
    THREE_LINES = "SBN in blocks of id, text and SBN"

    @property
    def is_line_by_line(self) -> bool:
        return self in (Layout.ONE_LINE, Layout.WITH_ID, Layout.WITH_TEXT)


class Kind(Enum):
    REF = "ref"  # b1 REF x1
    CONCEPT = "concept"  # b1 jump "v.01" e1
    ROLE = "role"  # b1 Theme e1 x1
    OPERATOR = "operator"  # b1 EQU t1 "now"
    RELATION = "relation"  # b1 NEGATION b2

    __hash__ = object.__hash__  # Enum's own is written in Python, and slows sets of clauses


class Anchor(NamedTuple):
    """The characters of the text that a clause came from: a word, or in SBN a chunk."""

    word: str
    start: int
    end: int


class Clause(NamedTuple):
    """One condition. SBN's boxes and concepts get the variables b0, b1, … and x0, x1, …

    Constants are in double quotes in `args`, however the notation wrote them. An SBN relation
    that hangs from no box (`CONTINUATION <0`) has the new box as `box`, and no `args`.
    """

    kind: Kind
    box: str
    name: str
    args: tuple[str, ...]
    anchors: tuple[Anchor, ...] = ()
    line: int = 0
    span: tuple[int, int] = (0, 0)  # in `Drs.source`


# Takes all the fields as one tuple, in half the time of `Clause(...)`.
new_clause: Callable[[tuple[object, ...]], Clause] = partial(tuple.__new__, Clause)


class Problem(NamedTuple):
    """Why a DRS is ill-formed. `line` counts from the start of the file."""

    line: int
    cause: str


class Drs(NamedTuple):
    """A DRS and the exact characters that it was read from.

    Joining the `source` of a file's DRSs gives the file back.
    """

    source: str
    notation: Notation
    clauses: tuple[Clause, ...]
    id: str | None = None
    text: str | None = None  # the sentence, where the file carries it
    path: str | None = None
    line: int = 1
    tokens: tuple[str, ...] = ()  # the `%%%` token line of a clause file, with its ø and ~
    loose_anchors: tuple[Anchor, ...] = ()  # those of lines that hold nothing but a comment
    faults: tuple[Problem, ...] = ()  # what could not be read; `problems` gives these and more
    layout: Layout = Layout.CLAUSES

    @property
    def is_dummy(self) -> bool:
        """Whether this is the stand-in that parsers write where they fail."""
        return "alwayswrong" in self.source and any(
            clause.name.startswith("alwayswrong") for clause in self.clauses
        )


class Link(NamedTuple):
    """A role as it is written: `name` may be an inverse, such as AttributeOf."""

    name: str
    source: str
    target: str


class Change(NamedTuple):
    """Replace the role `old` by `new`. An insertion has no `old` and a deletion no `new`."""

    old: Clause | None
    new: Link | None


def is_constant(argument: str) -> bool:
    return argument.startswith('"')
