"""Reading broken SBN, and mending each token as far as its neighbours show how."""

import re
from collections.abc import Iterator

from ...files import BYTE_ORDER_MARK
from ..formats.comments import read_anchors
from ..formats.layout import line_of_field, split_lines
from ..formats.sbn import COMMENT_MARK, INDEX, SBN_NAMES, link_kind, opens_node, split_comment
from ..graph import NAME_ROLE
from ..inverses import orient
from ..model import Anchor, Drs, Kind, Layout, ProblemKind
from ..signature import SBN_RELATIONS
from .plausibility import CONSTANT_ROLES
from .respelling import garbled_lemma, nearest_name
from .sbn_items import UNKNOWN_CONCEPT, Item

_TOKEN = re.compile(r"\S+")
_WHOLE_INDEX = re.compile(r"[-+<>]\d{1,9}")
_SENSE = re.compile(r"\.[nvarx]\.\d+")
_NAMES = "|".join(sorted(SBN_NAMES, key=lambda name: (-len(name), name)))
# Where a space was lost: Agent-1, time.n.08TPR, and after a role +1owl.n.01.
_GLUED = re.compile(rf"(?:{_NAMES})(?=[-+<>]\d)|[^\"]+?\.[nvar]\.\d\d(?=(?:{_NAMES})$)")
_GLUED_ARGUMENT = re.compile(r"(?:[-+<>]\d+|now|speaker|hearer)(?=[^\W\d].*\.[nvar]\.\d)")
_QUOTES = '"“”„'
_LONGEST_NAME = 40  # in tokens

# See `Item.doubt`. A word-level parser writes any word that it knows in the place of a rare name.
_IN_PLACE_OF_CONSTANT, _AFTER_OPEN_NAME, _AFTER_ROLE, _STRAY, _GARBLED = 0.5, -1, -1, 0.5, -4


def read_items(drs: Drs, release_sign: str) -> list[Item]:
    """`release_sign` is how a relation points back: `<` or `-`."""
    items = [
        item for part in _lines(drs) for item in _Lexer(*part, drs.is_quoted, release_sign).items()
    ]
    for last in items[-1:]:
        is_unfinished = last.stub is not None or not last.argument
        if is_unfinished and last.fault:
            last.fault = ProblemKind.CUT_OFF
    return items


def _lines(drs: Drs) -> Iterator[tuple[str, int, int, tuple[Anchor, ...]]]:
    """Each line's SBN, with its offset, its number and its anchors."""
    source = drs.source.replace(BYTE_ORDER_MARK, " ")
    if drs.layout is not Layout.MULTI_LINE:
        start, end = drs.field
        yield source[start:end], start, line_of_field(drs), ()
        return
    offset = 0
    for number, line in enumerate(split_lines(source), drs.line):
        body, comment = split_comment(line)
        yield body, offset, number, read_anchors(comment)
        offset += len(line)


class _Lexer:
    def __init__(
        self,
        body: str,
        offset: int,
        line: int,
        anchors: tuple[Anchor, ...],
        is_quoted: bool,
        sign: str,
    ) -> None:
        self.line, self.anchors, self.sign = line, anchors, sign
        self.tokens: list[str] = []
        self.spans: list[tuple[int, int]] = []
        for found in _TOKEN.finditer(body):
            start, end = found.span()
            glued = _GLUED.match(found[0]) or (
                self.tokens and self.tokens[-1] in SBN_NAMES and _GLUED_ARGUMENT.match(found[0])
            )
            cuts = [start, start + glued.end(), end] if glued else [start, end]
            for first, last in zip(cuts, cuts[1:], strict=False):
                token = body[first:last]
                self.tokens.append(token.replace('""', '"') if is_quoted else token)
                self.spans.append((offset + first, offset + last))
        self.position = 0
        self.doubt: float | None = None  # of a concept that comes next

    def items(self) -> Iterator[Item]:
        while token := self._ahead(0):
            doubt, self.doubt = self.doubt, None
            start = self.spans[self.position][0]
            if self.position and self.spans[self.position - 1][1] == start:
                yield self._lost_space(start)
            if token == COMMENT_MARK and self._ahead(1):
                while self._ahead(0) and not opens_node(self._ahead(0)):
                    self.position += 1
            elif token in SBN_NAMES:
                yield self._link(token)
            elif opens_node(token):
                item = self._take(1, Kind.CONCEPT, token)
                item.doubt = doubt
                if '"' in token and opens_node(bare := token.replace('"', "")):
                    item.name = bare
                    item.note(ProblemKind.STRAY, "a concept has no quotation marks")
                yield item
            else:
                yield self._garbled(token)

    def _ahead(self, steps: int) -> str:
        position = self.position + steps
        return self.tokens[position] if position < len(self.tokens) else ""

    def _take(self, count: int, kind: Kind, name: str, argument: str = "") -> Item:
        spans = self.spans[self.position : self.position + count]
        self.position += count
        item = Item(kind, name, argument, (spans[0][0], spans[-1][1]), self.line, self.anchors)
        if count > 1 and spans[0][1] == spans[1][0]:
            item.note(ProblemKind.STRAY, "a space was missing")
        return item

    def _lost_space(self, place: int) -> Item:
        item = Item(Kind.REF, "", "", (place, place), self.line)
        return item.note(ProblemKind.STRAY, "a space was missing")

    def _link(self, name: str) -> Item:
        kind, target = link_kind(name), self._ahead(1)
        if kind is Kind.RELATION:
            return self._relation(name)
        if target[:1] in tuple(_QUOTES) or (name == NAME_ROLE and self._is_word(1)):
            return self._name(name)
        if target in ("-", "+", "<", ">") and self._ahead(2).isdecimal():
            return self._index(3, name, target + self._ahead(2))
        if INDEX.match(target) and not opens_node(target):
            return self._index(2, name, target)
        if not self._is_word(1):
            self.doubt = _IN_PLACE_OF_CONSTANT if name in CONSTANT_ROLES else _AFTER_ROLE
            item = self._take(1, kind, name)
            if name == NAME_ROLE:
                item.stub = ""
            return item.note(ProblemKind.ARGUMENT, "it has no argument")
        return self._take(2, kind, name, target)

    def _is_word(self, steps: int) -> bool:
        """Whether the token can be a constant, or a part of one."""
        token = self._ahead(steps)
        if not token or opens_node(token) or INDEX.match(token) or token == COMMENT_MARK:
            return False
        following = self._ahead(steps + 1)
        has_argument = following and following not in SBN_NAMES and not opens_node(following)
        return not (token in SBN_NAMES and has_argument)

    def _index(self, count: int, name: str, written: str) -> Item:
        kind, index = link_kind(name), written
        if kind is Kind.OPERATOR:
            index = index.replace("<", "-").replace(">", "+")
        found = INDEX.match(index)
        if not found or not _WHOLE_INDEX.fullmatch(found[0]):
            return self._take(count, kind, name).drop(ProblemKind.INDEX, "it is not an index")
        if "<" in index or ">" in index:
            index = found[0]
        item = self._take(count, kind, name, index)
        is_changed = index != written or count > 2
        return item.note(ProblemKind.INDEX, "the index was garbled") if is_changed else item

    def _relation(self, name: str) -> Item:
        target = self._ahead(1)
        if _WHOLE_INDEX.fullmatch(target) and (target[0] in "<-" or not int(target[1:])):
            return self._take(2, Kind.RELATION, name, target)
        number = re.fullmatch(r"[-+<>]?(\d{1,3})\W*|[-+<>]", target)
        steps = number and number[1] or "1"
        item = self._take(2 if number else 1, Kind.RELATION, name, self.sign + steps)
        if not self._ahead(0) and not self.anchors and not (number and number[1]):
            return item.drop(ProblemKind.ARGUMENT, "it has no argument")
        return item.note(ProblemKind.INDEX, "a relation points back at a box")

    def _name(self, role: str) -> Item:
        words = self._name_words(1)
        written = " ".join(words)
        item = self._take(len(words) + 1, link_kind(role), role, written)
        is_sound = written[0] == written[-1] == '"' and not any(w[-1] == '"' for w in words[:-1])
        if (is_sound and len(written) > 1 or len(words) == 1 and written[0] not in _QUOTES) and (
            not any(map(opens_node, words))
        ):
            return item
        name = bare_name(written)
        item.argument = f'"{name}"' if name else ""
        if written[-1] not in _QUOTES or not name:
            item.stub, self.doubt = name, _AFTER_OPEN_NAME
        return item.note(ProblemKind.NAME, "a name stands between two quotation marks")

    def _name_words(self, first: int) -> list[str]:
        """A name runs up to its last quotation mark, or else as far as its words go."""
        words = [self._ahead(first)]
        while len(words) < _LONGEST_NAME and self._goes_on(words, first + len(words)):
            words.append(self._ahead(first + len(words)))
        return words

    def _goes_on(self, words: list[str], steps: int) -> bool:
        token = self._ahead(steps)
        if token.startswith('"') and len(token) > 1 or opens_node(words[-1]):
            return False
        if len(words[-1]) + len(words) > 2 and words[-1][-1] in _QUOTES:
            return token.endswith('"') and not opens_node(token)  # "Tom" Lee"
        if token == COMMENT_MARK or token in SBN_NAMES - SBN_RELATIONS and self._closes(steps + 1):
            return words[0][0] == '"' and self._closes(steps + 1)
        return self._is_word(steps) and not _WHOLE_INDEX.fullmatch(self._ahead(steps + 1))

    def _closes(self, steps: int) -> bool:
        token = self._ahead(steps)
        return token.endswith('"') and not token.startswith('"') and not opens_node(token)

    def _garbled(self, token: str) -> Item:
        following = self._ahead(1)
        has_index = bool(_WHOLE_INDEX.fullmatch(following))
        has_constant = token[0].isupper() and self._is_word(1) and following not in SBN_NAMES
        if "." not in token and (has_index or has_constant or token.isupper() and following):
            if orient(token)[0] not in SBN_NAMES and (name := nearest_name(token, SBN_NAMES)):
                return self._link(name).note(ProblemKind.UNKNOWN_ROLE, f"{token} is misspelt")
            if has_index and token[0].isupper():
                item = self._take(2, Kind.ROLE, token, following)
                return item.note(ProblemKind.UNKNOWN_ROLE, f"SBN has no role {token}")
        return self._stray(token)

    def _stray(self, token: str) -> Item:
        """What may be the rest of a concept, or a name that has lost its concept."""
        words = self._name_words(0) if token[0] == '"' else [token]
        item = self._take(len(words), Kind.CONCEPT, UNKNOWN_CONCEPT)
        item.note(ProblemKind.STRAY, f"{token} is no concept, role or relation")
        item.doubt = _STRAY
        if token[0] == '"' and (name := bare_name(" ".join(words))):
            item.argument = f'{NAME_ROLE} "{name}"'
        elif garbled_lemma(token):
            item.stub = token
            if "." in token or not self._ahead(0) and token[0].islower():
                item.doubt = _GARBLED
        return item


def bare_name(text: str) -> str:
    """The words of a name, less anything that would end it or begin a concept or a comment."""
    words = _SENSE.sub("", re.sub(f"[{_QUOTES}]", "", text)).split()
    return " ".join(word for word in words if not opens_node(word) and word[0] != COMMENT_MARK)
