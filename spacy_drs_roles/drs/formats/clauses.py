"""Reading one DRS in clause notation."""

import re
from functools import lru_cache

from ...errors import InputError
from ...files import BYTE_ORDER_MARK
from ..model import Anchor, Clause, Drs, Kind, Notation, Problem, ProblemKind
from ..signature import NESTING, SENSE, Release, clause_types
from .comments import HEADER_MARK, comment_start, read_anchors, read_header, recover_text
from .sbn import opens_node

FIELD = re.compile(r"[^\s\ufeff]+")

_KNOWN_NAMES = clause_types(Release.V2_2) | clause_types(Release.V4)
VARIABLE = re.compile(r"[A-Za-z]{1,3}\d+")
_LEMMA_START = re.compile(r"[.']|[^\W_]")


def clause_kind(name: str, sense: str) -> Kind:
    if SENSE.fullmatch(sense) and _LEMMA_START.match(name):
        return Kind.CONCEPT
    if name == "REF":
        return Kind.REF
    if not name.isupper():
        return Kind.ROLE
    is_operator = len(name) == 3 and name not in NESTING and name != "DRS"
    return Kind.OPERATOR if is_operator else Kind.RELATION


def looks_like_clause(fields: list[str]) -> bool:
    if len(fields) not in (3, 4) or opens_node(fields[0]):
        return False
    if fields[1] == "REF" or SENSE.fullmatch(fields[2]):
        return True
    return fields[1][0].isupper() and all(map(VARIABLE.fullmatch, (fields[0], fields[2])))


def read_clauses(lines: list[str], path: str | None = None, first_line: int = 1) -> Drs:
    """A botched clause makes the DRS ill-formed. A line that is no clause at all is an error."""
    source = "".join(lines)
    if BYTE_ORDER_MARK in source:
        lines = [line.replace(BYTE_ORDER_MARK, " ") for line in lines]
    clauses = []
    header = []
    faults = []
    every_anchor: list[Anchor] = []
    loose_anchors: list[Anchor] = []
    anchors: tuple[Anchor, ...] = ()
    last_comment = ""
    end = 0
    for number, line in enumerate(lines, first_line):
        start = end
        end += len(line)
        body, mark, comment = line.partition("%")
        if mark:
            if body and body[-1] != " ":
                body = line[: comment_start(line)]
            comment = line[len(body) :]
        body = body.rstrip()
        if not body and comment.startswith(HEADER_MARK):
            header.append(comment)
            continue
        # The clauses of one word follow each other.
        if comment != last_comment:
            anchors, last_comment = read_anchors(comment), comment
            every_anchor += anchors
        if not body:
            loose_anchors += anchors
            continue
        try:
            kind, box, name, args, indent = _read_clause(body)
        except InputError as error:
            raise InputError(error.cause, path, number) from None
        except _CutShort as fault:
            span = start + len(body) - len(body.lstrip()), start + len(body)
            faults.append(Problem(number, str(fault), ProblemKind.ARGUMENT, span))
        else:
            span = start + indent, start + len(body)
            clauses.append(Clause(kind, box, name, args, anchors, number, span))
    document_id, tokens = read_header(header) if header else (None, ())
    return Drs(
        source,
        Notation.CLAUSES,
        tuple(clauses),
        document_id,
        recover_text(every_anchor, tokens) if tokens else None,
        path,
        first_line,
        tokens,
        tuple(loose_anchors),
        tuple(faults),
    )


class _CutShort(Exception):
    pass


# Variables are numbered afresh in each DRS, so most clauses recur to the letter.
@lru_cache(maxsize=1 << 14)
def _read_clause(body: str) -> tuple[Kind, str, str, tuple[str, ...], int]:
    """The kind, the box, the name, the arguments, and where the clause begins."""
    fields = body.split()
    if not VARIABLE.fullmatch(fields[0]):
        _check_readable(fields)
    if len(fields) < 3:
        raise _CutShort(f"the clause '{' '.join(fields)}' is cut short")
    box, name = fields[0], fields[1]
    return clause_kind(name, fields[2]), box, name, tuple(fields[2:]), body.find(box)


def _check_readable(fields: list[str]) -> None:
    if len(fields) in (3, 4) and not opens_node(fields[0]) and fields[1] in _KNOWN_NAMES:
        return
    if any(VARIABLE.fullmatch(field) or SENSE.fullmatch(field) for field in fields):
        return
    if any(map(opens_node, fields)):
        raise InputError("this line is SBN, but the file is in clause notation")
    raise InputError("this line is not a clause, such as 'b1 Agent e1 x1'; comments begin with %")
