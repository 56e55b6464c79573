"""The tokens of SBN, read as the PMB's evaluator reads them."""

import re
from functools import lru_cache

from ...files import BYTE_ORDER_MARK
from ..model import Anchor, Clause, Drs, Kind, Layout, Notation, Problem, ProblemKind, is_constant
from ..signature import SBN_OPERATORS, SBN_RELATIONS, SBN_ROLES
from .comments import HEADER_MARK, MARKUP, read_anchors, read_header, recover_text

INDEX = re.compile(r"([-+<>])(\d+)")
COMMENT_MARK = "%"
SBN_NAMES = SBN_ROLES | SBN_OPERATORS | SBN_RELATIONS

_SYNSET = re.compile(r"(.+)\.([nvarx]\.\d+)")
_COMMENT = re.compile(r"(?<!\S)%(?!\S)|^\s*%")
_MAX_INDEX_DIGITS = 9
_BARE_CONSTANT = re.compile(r"[\w:.?+-]+")
_WRITABLE_CONSTANT = re.compile(r'"[^"\s\ufeff]+(?: [^"\s\ufeff]+)*"')
_WRITABLE_CONCEPT = re.compile(r'[^\s",;|%\ufeff]+\.[nvarx]\.\d+')
_VARIABLE = re.compile(r"[bx]\d{1,9}")


@lru_cache(maxsize=1 << 15)
def split_concept(token: str) -> tuple[str, str] | None:
    """The lemma and the quoted sense of `jump.v.01`; None for any other token."""
    found = _SYNSET.match(token)
    return (found[1], f'"{found[2]}"') if found else None


def opens_node(token: str) -> bool:
    """Whether the token begins a concept or a box."""
    return token in SBN_RELATIONS or split_concept(token) is not None


def link_kind(name: str) -> Kind:
    if name in SBN_RELATIONS:
        return Kind.RELATION
    return Kind.OPERATOR if name in SBN_OPERATORS else Kind.ROLE


def is_concept(token: str) -> bool:
    """Whether the token is a concept and nothing more, in any layout."""
    return bool(_WRITABLE_CONCEPT.fullmatch(token))


def can_write(clause: Clause, old: Clause | None = None) -> bool:
    """Whether this concept, role or operator would be read back as it is."""
    if clause.kind is Kind.CONCEPT:
        return is_concept(f"{clause.name}.{clause.args[0][1:-1]}")
    target = clause.args[1]
    if clause.kind is Kind.RELATION or not is_constant(target):
        is_index = bool(_VARIABLE.fullmatch(target)) and clause.kind is not Kind.RELATION
        return is_index and (clause.kind is Kind.ROLE or target[0] == "x")
    return (old is not None and old.args == clause.args) or (
        bool(_WRITABLE_CONSTANT.fullmatch(target))
        and not any(opens_node(word) or word[0] == COMMENT_MARK for word in target.split())
    )


def write_argument(clause: Clause) -> str:
    """The index or the constant that follows a role or an operator."""
    source, target = clause.args
    if is_constant(target):
        bare = target[1:-1]
        is_plain = _BARE_CONSTANT.fullmatch(bare) and not (INDEX.match(bare) or opens_node(bare))
        return bare if is_plain and clause.name != "Name" else target
    if target[0] == "x":
        return f"{int(target[1:]) - int(source[1:]):+}"
    steps = int(target[1:]) - int(clause.box[1:])
    return f">{steps}" if steps > 0 else f"<{-steps}"


def split_comment(line: str) -> tuple[str, str]:
    """Cut a line of multi-line SBN at its comment. A name may hold a `%` of its own."""
    if MARKUP.match(line):
        return "", line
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
    reader = _Reader()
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
                reader.read(body, offset, number, anchors)
            else:
                loose_anchors += anchors
        offset += len(line)
    document_id, tokens = read_header(header)
    return Drs(
        "".join(lines),
        Notation.SBN,
        tuple(reader.clauses),
        document_id,
        recover_text(every_anchor, tokens),
        path,
        first_line,
        tokens,
        tuple(loose_anchors),
        tuple(reader.faults),
        Layout.MULTI_LINE,
    )


def read_one_line(
    body: str, offset: int, line: int
) -> tuple[tuple[Clause, ...], tuple[Problem, ...]]:
    """Read SBN that begins at `offset` of its DRS's source."""
    reader = _Reader()
    reader.read(body, offset, line, ())
    return tuple(reader.clauses), tuple(reader.faults)


class _Unreadable(Exception):
    def __init__(self, kind: ProblemKind, cause: str) -> None:
        self.kind, self.cause = kind, cause


class _Reader:
    """The clauses so far, and the concept and the box that indices count from."""

    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.faults: list[Problem] = []
        self.concept = -1
        self.box = 0

    def read(self, body: str, offset: int, line: int, anchors: tuple[Anchor, ...]) -> None:
        # Reading SBN is a quarter of `score`'s time, so a concept or a plain role takes no detour.
        tokens = body.split()
        box, node = f"b{self.box}", f"x{self.concept}"
        add, make, concept = self.clauses.append, Clause._make, Kind.CONCEPT
        position = end = 0
        while position < len(tokens):
            token = tokens[position]
            start = body.find(token, end)
            if "." in token and (parts := split_concept(token)):
                self.concept += 1
                node, position, end = f"x{self.concept}", position + 1, start + len(token)
                span = offset + start, offset + end
                add(make((concept, box, parts[0], (parts[1], node), anchors, line, span)))
                continue
            target = tokens[position + 1] if position + 1 < len(tokens) else COMMENT_MARK
            if self.concept >= 0 and (plain := _plain_link(token, target)):
                kind, constant, steps = plain
                position, end = position + 2, body.find(target, start + len(token)) + len(target)
                args = node, constant or f"x{self.concept + steps}"
                add(make((kind, box, token, args, anchors, line, (offset + start, offset + end))))
                continue
            try:
                edge, following = self._read_edge(tokens, position)
                fault = None
            except _Unreadable as error:
                edge, following, fault = None, _next_readable(tokens, position, error), error
            for word in tokens[position:following]:
                end = body.find(word, end) + len(word)
            span = offset + start, offset + end
            if edge:
                self.clauses.append(Clause(edge[0], edge[1], token, edge[2], anchors, line, span))
            elif fault and (token != COMMENT_MARK or position + 1 == len(tokens)):
                self.faults.append(Problem(line, fault.cause, fault.kind, span))
            box, position = f"b{self.box}", following

    def _read_edge(
        self, tokens: list[str], position: int
    ) -> tuple[tuple[Kind, str, tuple[str, ...]] | None, int]:
        """The kind, box and arguments of the edge that begins here, and where the next begins."""
        name, following = tokens[position], position + 2
        target = tokens[position + 1] if following <= len(tokens) else None
        if target == COMMENT_MARK and following < len(tokens):
            target = None
        kind, argument, steps, is_open = _classify_edge(name, target)
        if kind is Kind.RELATION:
            if argument != "b":
                # The evaluator skips a relation without an index, and opens no box for it.
                return None, following
            self.box += 1
            parent = f"b{max(0, self.box + steps)}"
            return (kind, parent, (f"b{self.box}",) if steps else ()), following
        if self.concept < 0:
            raise _Unreadable(ProblemKind.STRAY, f"{name} comes before the first concept")
        if is_open:
            words = _quoted_words(tokens, position + 1)
            argument, following = " ".join(words), position + 1 + len(words)
        elif argument in ("x", "b"):
            argument += str((self.concept if argument == "x" else self.box) + steps)
        return (kind, f"b{self.box}", (f"x{self.concept}", argument)), following


@lru_cache(maxsize=1 << 12)
def _plain_link(name: str, target: str) -> tuple[Kind, str | None, int] | None:
    """The kind and the constant or index of a sound role or operator, if it takes no box."""
    try:
        kind, argument, steps, is_open = _classify_edge(name, target)
    except _Unreadable:
        return None
    if kind is Kind.RELATION or is_open or argument == "b" or target == COMMENT_MARK:
        return None
    return kind, None if argument == "x" else argument, steps


def _classify_edge(name: str, target: str | None) -> tuple[Kind, str, int, bool]:
    """The edge's kind; its constant, or x (concept) or b (box) and how far it points; and whether
    the constant goes on in the next token.
    """
    if not name[0].isupper():
        raise _Unreadable(ProblemKind.STRAY, f"'{name}' is no concept, role, operator or relation")
    if target is None or opens_node(target):
        raise _Unreadable(ProblemKind.ARGUMENT, f"{name} has no argument")
    kind = link_kind(name)
    index = INDEX.match(target)
    if not index:
        is_open = target[0] == '"' != target[-1] and kind is not Kind.RELATION
        return kind, _constant(target), 0, is_open
    if kind is Kind.OPERATOR and index[1] in "<>":
        raise _Unreadable(ProblemKind.INDEX, f"the operator {name} cannot point at a box")
    at_box = kind is Kind.RELATION or (kind is Kind.ROLE and ("<" in target or ">" in target))
    if len(index[2]) > _MAX_INDEX_DIGITS or (at_box and index[0] != target):
        raise _Unreadable(ProblemKind.INDEX, f"'{target}' is not an index")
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
            cause = f"the quotation mark of {tokens[first]} is not closed"
            raise _Unreadable(ProblemKind.NAME, cause)
    return tokens[first : last + 1]


def _next_readable(tokens: list[str], position: int, fault: _Unreadable) -> int:
    """Where to go on after a fault. A comment or an open name lasts until a concept or a box."""
    goes_on = fault.kind is ProblemKind.NAME
    for following in range(position + 1, len(tokens)):
        goes_on = goes_on or tokens[following - 1] == COMMENT_MARK
        if opens_node(tokens[following]) or (tokens[following] in SBN_NAMES and not goes_on):
            return following
    return len(tokens)
