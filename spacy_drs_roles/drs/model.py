"""One model for a DRS, whichever notation it was written in."""

from enum import Enum, StrEnum
from typing import NamedTuple

Span = tuple[int, int]  # characters of `Drs.source`


class Notation(StrEnum):
    CLAUSES = "clauses"
    SBN = "sbn"


class Layout(Enum):
    CLAUSES = "clause notation"
    MULTI_LINE = "multi-line SBN"
    ONE_LINE = "one-line SBN"
    WITH_ID = "id,sbn"
    WITH_TEXT = "text<TAB>sbn"
    TABLE = "SBN in a table"
    THREE_LINES = "SBN in blocks of id, text and SBN"

    @property
    def is_line_by_line(self) -> bool:
        return self is Layout.ONE_LINE or self.has_columns

    @property
    def has_columns(self) -> bool:
        return self in (Layout.WITH_ID, Layout.WITH_TEXT, Layout.TABLE)


class Kind(Enum):
    REF = "ref"  # b1 REF x1
    CONCEPT = "concept"  # b1 jump "v.01" e1
    ROLE = "role"  # b1 Theme e1 x1
    OPERATOR = "operator"  # b1 EQU t1 "now"
    RELATION = "relation"  # b1 NEGATION b2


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
    span: Span = (0, 0)


class ProblemKind(StrEnum):
    EMPTY = "empty"
    STRAY = "stray token"
    ARGUMENT = "argument"  # one is missing, spare or of the wrong sort
    NAME = "name"  # its quotation marks
    UNKNOWN_ROLE = "unknown role"  # or operator, or relation
    INDEX = "index"
    CYCLE = "cycle"  # of SBN's edges, or of subordination
    UNBOUND = "unbound referent"
    VARIABLE = "variable"  # it is both a box and a referent
    BOXES = "unconnected boxes"
    # Only a repair tells these two from the others.
    CUT_OFF = "cut off"
    REPETITION = "repetition"


class _Complaint(NamedTuple):
    line: int  # from the start of the file
    cause: str


class Problem(_Complaint):
    """Why a DRS is ill-formed, and where. It is the pair `line, cause`, with a kind and a span."""

    kind: ProblemKind
    span: Span

    def __new__(
        cls, line: int, cause: str, kind: ProblemKind = ProblemKind.EMPTY, span: Span = (0, 0)
    ) -> Problem:
        problem = super().__new__(cls, line, cause)
        problem.kind, problem.span = kind, span
        return problem

    @classmethod
    def at(cls, clause: Clause, kind: ProblemKind, cause: str) -> Problem:
        return cls(clause.line, cause, kind, clause.span)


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
    field: Span = (0, 0)  # the SBN, where it stands on one line
    is_quoted: bool = False  # the field is in CSV's quotes, so its own are doubled
    own_id: str | None = None  # a table's id that is not the PMB's

    @property
    def is_dummy(self) -> bool:
        """Whether this is the stand-in that parsers write where they fail."""
        return "alwayswrong" in self.source and any(
            clause.name.startswith("alwayswrong") for clause in self.clauses
        )


class Link(NamedTuple):
    """A role or an operator as it is written: `name` may be an inverse, such as AttributeOf."""

    name: str
    source: str
    target: str


class Concept(NamedTuple):
    lemma: str
    sense: str  # v.01


class Change(NamedTuple):
    """Replace the clause `old` by `new`. An insertion has no `old` and a deletion no `new`.

    A constant changes with its link. One of `Drs.faults` as `old` removes what could not be read.
    """

    old: Clause | Problem | None
    new: Link | Concept | None


def is_constant(argument: str) -> bool:
    return argument.startswith('"')


def unquote(constant: str) -> str:
    return constant.strip('"')
