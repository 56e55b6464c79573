"""Reading one DRS in SBN, token for token as the PMB's evaluator does."""

import re
from functools import lru_cache

from ...files import BYTE_ORDER_MARK
from ..model import Anchor, Clause, Drs, Kind, Layout, Notation, Problem, new_clause
from ..signature import SBN_OPERATORS, SBN_RELATIONS
from .comments import HEADER_MARK, read_anchors, read_header, recover_text

INDEX = re.compile(r"([-+<>])(\d+)")
COMMENT_MARK = "%"

_SYNSET = re.compile(r"(.+)\.([nvarx]\.\d+)")
_COMMENT = re.compile(r"(?<!\S)%(?!\S)|^\s*%")
_MAX_INDEX_DIGITS = 9

# Looking up an enum's member is slow enough to show in the reader's loop.
_CONCEPT, _RELATION = Kind.CONCEPT, Kind.RELATION


@lru_cache(maxsize=1 << 14)
def _name(prefix: str, number: int) -> str:
    """One string for each variable makes comparing and hashing them quick."""
    return f"{prefix}{number}"


@lru_cache(maxsize=1 << 15)
def split_concept(token: str) -> tuple[str, str] | None:
    """The lemma and the quoted sense of `jump.v.01`; None for any other token."""
    found = _SYNSET.match(token)
    return (found[1], f'"{found[2]}"') if found else None


def opens_node(token: str) -> bool:
    """Whether the token begins a concept or a box."""
    return token in SBN_RELATIONS or split_concept(token) is not None


def split_comment(line: str) -> tuple[str, str]:
    """Cut a line of multi-line SBN at its comment. A name may hold a `%` of its own."""
    if COMMENT_MARK not in line:
        return line, ""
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
        count = len(tokens)
        append, find = self.clauses.append, body.find
        concept = self.concept
        node, box = _name("x", concept), _name("b", self.box)
        position = end = 0
        while position < count:
            token = tokens[position]
            start = find(token, end)
            end = start + len(token)
            position += 1
            if "." in token and (parts := split_concept(token)):
                concept += 1
                node = _name("x", concept)
                span = offset + start, offset + end
                append(new_clause((_CONCEPT, box, parts[0], (parts[1], node), anchors, line, span)))
                continue
            target = tokens[position] if position < count else None
            if target == COMMENT_MARK and position + 1 < count:
                target = None
            try:
                kind, argument, steps, is_open = _classify_edge(token, target)
                if concept < 0 and kind is not _RELATION:
                    raise _Unreadable(f"{token} comes before the first concept")
                if is_open:
                    *words, last = _quoted_words(tokens, position)
                    argument = " ".join([*words, last])
                    end, position = _end_of(words, body, end), position + len(words)
            except _Unreadable as fault:
                if token != COMMENT_MARK or position == count:
                    self.faults.append(Problem(line, str(fault)))
                skipped = tokens[position : _next_node(tokens, position)]
                end, position = _end_of(skipped, body, end), position + len(skipped)
                continue
            last = tokens[position]
            end = find(last, end) + len(last)
            position += 1
            span = offset + start, offset + end
            if kind is not _RELATION:
                if argument == "x":
                    argument = _name("x", concept + steps)
                elif argument == "b":
                    argument = _name("b", self.box + steps)
                append(new_clause((kind, box, token, (node, argument), anchors, line, span)))
            elif argument == "b":
                # The evaluator skips a relation without an index, and opens no box for it.
                self.box += 1
                box, parent = _name("b", self.box), _name("b", max(0, self.box + steps))
                args = (box,) if steps else ()
                append(new_clause((kind, parent, token, args, anchors, line, span)))
        self.concept = concept


@lru_cache(maxsize=1 << 12)
def _classify_edge(name: str, target: str | None) -> tuple[Kind, str, int, bool]:
    """The edge's kind; its constant, or x (concept) or b (box) and how far it points; and whether
    the constant goes on in the next token.
    """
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
        is_open = target[0] == '"' != target[-1] and kind is not Kind.RELATION
        return kind, _constant(target), 0, is_open
    if kind is Kind.OPERATOR and index[1] in "<>":
        raise _Unreadable(f"the operator {name} cannot point at a box")
    at_box = kind is Kind.RELATION or (kind is Kind.ROLE and ("<" in target or ">" in target))
    if len(index[2]) > _MAX_INDEX_DIGITS or (at_box and index[0] != target):
        raise _Unreadable(f"'{target}' is not an index")
    steps = -int(index[2]) if index[1] in "-<" else int(index[2])
    return kind, "b" if at_box else "x", steps, False


def _constant(token: str) -> str:
    if token[0] == '"':
        return token
    in_single_quotes = token[0] == token[-1] == "'"
    return f'"{token[1:-1] if in_single_quotes else token}"'


def _quoted_words(tokens: list[str], first: int) -> list[str]:
    last = first
    while not tokens[last].endswith('"'):
        last += 1
        if last == len(tokens) or opens_node(tokens[last]):
            raise _Unreadable(f"the quotation mark of {tokens[first]} is not closed")
    return tokens[first : last + 1]


def _end_of(tokens: list[str], body: str, end: int) -> int:
    """Where the tokens that follow `end` in the body end."""
    for token in tokens:
        end = body.find(token, end) + len(token)
    return end


def _next_node(tokens: list[str], position: int) -> int:
    while position < len(tokens) and not opens_node(tokens[position]):
        position += 1
    return position
