"""Reading one DRS in SBN, token for token as the PMB's evaluator does."""

import re
from functools import lru_cache

from ..files import BYTE_ORDER_MARK
from .comments import HEADER_MARK, read_anchors, read_header, recover_text
from .model import Anchor, Clause, Drs, Kind, Layout, Notation, Problem
from .signature import SBN_OPERATORS, SBN_RELATIONS

INDEX = re.compile(r"([-+<>])(\d+)")
COMMENT_MARK = "%"

_CONCEPT = re.compile(r"(.+)\.([nvarx]\.\d+)")
_TOKEN = re.compile(r"\S+")
_COMMENT = re.compile(r"(?<!\S)%(?!\S)|^\s*%")
_MAX_INDEX_DIGITS = 9


@lru_cache(maxsize=1 << 14)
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
        matches = list(_TOKEN.finditer(body))
        tokens = [match[0] for match in matches]
        position = 0
        while position < len(tokens):
            if _is_comment(tokens, position):
                position = _next_node(tokens, position)
                continue
            try:
                last, fields = self._read_clause(tokens, position)
            except _Unreadable as fault:
                self.faults.append(Problem(line, str(fault)))
                position = _next_node(tokens, position)
                continue
            if fields:
                span = offset + matches[position].start(), offset + matches[last].end()
                self.clauses.append(Clause(*fields, anchors, line, span))
            position = last + 1

    def _read_clause(
        self, tokens: list[str], first: int
    ) -> tuple[int, tuple[Kind, str, str, tuple[str, ...]] | None]:
        """The clause's last token, and its kind, box, name and arguments."""
        name = tokens[first]
        box = f"b{self.box}"
        if concept := split_concept(name):
            self.concept += 1
            return first, (Kind.CONCEPT, box, concept[0], (concept[1], f"x{self.concept}"))
        last = first + 1
        if not name[0].isupper():
            raise _Unreadable(f"'{name}' is no concept, role, operator or relation")
        if _ends_node(tokens, last):
            raise _Unreadable(f"{name} has no argument")
        target = tokens[last]
        index = INDEX.match(target)
        if name in SBN_RELATIONS:
            if not index:
                # The evaluator skips such a relation, and opens no box for it.
                return last, None
            steps = _steps(index, whole=True)
            self.box += 1
            if not steps:
                return last, (Kind.RELATION, f"b{self.box}", name, ())
            return last, (Kind.RELATION, f"b{max(0, self.box + steps)}", name, (f"b{self.box}",))
        if self.concept < 0:
            raise _Unreadable(f"{name} comes before the first concept")
        kind = Kind.OPERATOR if name in SBN_OPERATORS else Kind.ROLE
        if not index:
            last, target = _read_constant(tokens, last)
        elif kind is Kind.ROLE and ("<" in target or ">" in target):
            target = f"b{self.box + _steps(index, whole=True)}"
        elif index[1] in "<>":
            raise _Unreadable(f"the operator {name} cannot point at a box")
        else:
            target = f"x{self.concept + _steps(index, whole=False)}"
        return last, (kind, box, name, (f"x{self.concept}", target))


def _steps(index: re.Match[str], whole: bool) -> int:
    if len(index[2]) > _MAX_INDEX_DIGITS or (whole and index[0] != index.string):
        raise _Unreadable(f"'{index.string}' is not an index")
    return -int(index[2]) if index[1] in "-<" else int(index[2])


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


def _is_comment(tokens: list[str], position: int) -> bool:
    return tokens[position] == COMMENT_MARK and position + 1 < len(tokens)


def _ends_node(tokens: list[str], position: int) -> bool:
    return position == len(tokens) or opens_node(tokens[position]) or _is_comment(tokens, position)


def _next_node(tokens: list[str], position: int) -> int:
    position += 1
    while position < len(tokens) and not opens_node(tokens[position]):
        position += 1
    return position
