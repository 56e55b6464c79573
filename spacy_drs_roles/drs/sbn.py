"""Reading one DRS in SBN, token for token as the PMB's evaluator does."""

import re
from functools import lru_cache

from ..files import BYTE_ORDER_MARK
from .comments import HEADER_MARK, read_anchors, read_header, recover_text
from .model import Anchor, Clause, Drs, Kind, Layout, Notation, Problem, new_clause
from .signature import SBN_OPERATORS, SBN_RELATIONS

INDEX = re.compile(r"([-+<>])(\d+)")
COMMENT_MARK = "%"

_CONCEPT = re.compile(r"(.+)\.([nvarx]\.\d+)")
_COMMENT = re.compile(r"(?<!\S)%(?!\S)|^\s*%")
_MAX_INDEX_DIGITS = 9

_Fields = tuple[Kind, str, str, tuple[str, ...]]


@lru_cache(maxsize=1 << 15)
def split_concept(token: str) -> tuple[str, str] | None:
    """The lemma and the quoted sense of `jump.v.01`; None for any other token."""
    found = _CONCEPT.match(token)
    return (found[1], f'"{found[2]}"') if found else None


def opens_node(token: str) -> bool:
    """Whether the token begins a concept or a box."""
    return token in SBN_RELATIONS or split_concept(token) is not None


def split_comment(line: str) -> tuple[str, str]:
    """Cut a line of multi-line SBN at its comment. A name may hold a `%` of its own."""
    quotes = counted = 0
    for found in _COMMENT.finditer(line):
        cut = found.end() - 1
        quotes += line.count('"', counted, cut)
        counted = cut
        if quotes % 2 == 0:
            return line[:cut], line[cut:]
    cut = first.end() - 1 if (first := _COMMENT.search(line)) else len(line)
    return line[:cut], line[cut:]


def read_multi_line(lines: list[str], path: str | None = None, first_line: int = 1) -> Drs:
    """Read a concept or a relation a line, each with its chunk of the text."""
    graph = _Graph()
    header = []
    every_anchor: list[Anchor] = []
    loose_anchors: list[Anchor] = []
    offset = 0
    for number, line in enumerate(lines, first_line):
        body, comment = split_comment(line.replace(BYTE_ORDER_MARK, " "))
        if comment.startswith(HEADER_MARK):
            header.append(comment)
        else:
            anchors = read_anchors(comment)
            every_anchor += anchors
            if body.strip():
                graph.read(body, offset, number, anchors)
            else:
                loose_anchors += anchors
        offset += len(line)
    document_id, tokens = read_header(header)
    return Drs(
        "".join(lines),
        Notation.SBN,
        tuple(graph.clauses),
        document_id,
        recover_text(every_anchor, tokens),
        path,
        first_line,
        tokens,
        tuple(loose_anchors),
        tuple(graph.faults),
        Layout.MULTI_LINE,
    )


def read_one_line(
    body: str, offset: int, line: int
) -> tuple[tuple[Clause, ...], tuple[Problem, ...]]:
    """Read SBN that begins at `offset` of its DRS's source."""
    graph = _Graph()
    graph.read(body, offset, line, ())
    return tuple(graph.clauses), tuple(graph.faults)


class _Unreadable(Exception):
    pass


class _Graph:
    """The clauses so far, and the concept and the box that indices count from."""

    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.faults: list[Problem] = []
        self.concept = -1
        self.box = 0

    def read(self, body: str, offset: int, line: int, anchors: tuple[Anchor, ...]) -> None:
        tokens = body.split()
        box = _name("b", self.box)
        position = end = 0
        while position < len(tokens):
            token = tokens[position]
            start = body.find(token, end)
            end = start + len(token)
            position += 1
            fields: _Fields | None
            if concept := split_concept(token):
                self.concept += 1
                fields = Kind.CONCEPT, box, concept[0], (concept[1], _name("x", self.concept))
            else:
                first = position
                try:
                    position, fields = self._read_edge(tokens, position)
                except _Unreadable as fault:
                    if token != COMMENT_MARK or position == len(tokens):
                        self.faults.append(Problem(line, str(fault)))
                    position, fields = _next_node(tokens, position), None
                for token in tokens[first:position]:
                    end = body.find(token, end) + len(token)
                box = _name("b", self.box)
            if fields:
                span = offset + start, offset + end
                self.clauses.append(new_clause(fields + (anchors, line, span)))

    def _read_edge(self, tokens: list[str], position: int) -> tuple[int, _Fields | None]:
        """Read the name before `position` with its argument, and say where they end."""
        name = tokens[position - 1]
        target = tokens[position] if position < len(tokens) else None
        if target == COMMENT_MARK and position + 1 < len(tokens):
            target = None
        kind, prefix, steps = _classify_edge(name, target)
        if kind is Kind.RELATION:
            if not prefix:
                # The evaluator skips a relation without an index, and opens no box for it.
                return position + 1, None
            self.box += 1
            box = _name("b", self.box)
            parent = _name("b", max(0, self.box + steps))
            return position + 1, (kind, parent, name, (box,) if steps else ())
        if self.concept < 0:
            raise _Unreadable(f"{name} comes before the first concept")
        if prefix:
            target = _name(prefix, (self.concept if prefix == "x" else self.box) + steps)
        else:
            position, target = _read_constant(tokens, position)
        return position + 1, (kind, _name("b", self.box), name, (_name("x", self.concept), target))


@lru_cache(maxsize=1 << 12)
def _name(prefix: str, number: int) -> str:
    return f"{prefix}{number}"


@lru_cache(maxsize=1 << 12)
def _classify_edge(name: str, target: str | None) -> tuple[Kind, str, int]:
    """The edge's kind; whether it points at a concept (x), a box (b) or neither; and how far."""
    if not name[0].isupper():
        raise _Unreadable(f"'{name}' is no concept, role, operator or relation")
    if target is None or opens_node(target):
        raise _Unreadable(f"{name} has no argument")
    if name in SBN_RELATIONS:
        kind = Kind.RELATION
    else:
        kind = Kind.OPERATOR if name in SBN_OPERATORS else Kind.ROLE
    index = INDEX.match(target)
    if not index:
        return kind, "", 0
    if kind is Kind.OPERATOR and index[1] in "<>":
        raise _Unreadable(f"the operator {name} cannot point at a box")
    at_box = kind is Kind.RELATION or (kind is Kind.ROLE and ("<" in target or ">" in target))
    if len(index[2]) > _MAX_INDEX_DIGITS or (at_box and index[0] != target):
        raise _Unreadable(f"'{target}' is not an index")
    return kind, "b" if at_box else "x", -int(index[2]) if index[1] in "-<" else int(index[2])


def _read_constant(tokens: list[str], first: int) -> tuple[int, str]:
    constant = tokens[first]
    if constant[0] != '"':
        in_single_quotes = constant[0] == constant[-1] == "'"
        return first, f'"{constant[1:-1] if in_single_quotes else constant}"'
    last = first
    while not tokens[last].endswith('"'):
        last += 1
        if last == len(tokens) or opens_node(tokens[last]):
            raise _Unreadable(f"the quotation mark of {constant} is not closed")
    return last, " ".join(tokens[first : last + 1])


def _next_node(tokens: list[str], position: int) -> int:
    while position < len(tokens) and not opens_node(tokens[position]):
        position += 1
    return position
