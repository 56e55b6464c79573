"""The bracket notation of derivations, which `en.parse.tags` and the paper's TSV share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from ..errors import InputError
from .categories import CATEGORY_PATTERN, CONJUNCTION, Category, Functor, parse_category, type_of
from .derivations import MAX_DEPTH, MAX_WORDS, RULES, Constituent, Derivation, Word

SPACE = r"(?:\s++|%[^\n]*+)*+"
LEAF_RULE = "t"

_SPACE = re.compile(SPACE)
# After the category, some rules repeat their child's category or give a degree.
_OPENER = re.compile(
    rf"(?!{LEAF_RULE}\()([a-z]\w*+)\(\s*+({CATEGORY_PATTERN})\s*+,"
    rf"(?:\s*+(?:{CATEGORY_PATTERN})\s*+,)*+{SPACE}"
)
_SEPARATOR = re.compile(rf"{SPACE},?{SPACE}")
_CLOSER = re.compile(rf"\){_SEPARATOR.pattern}")
_STAR = re.compile(r"\*")


class Scanner:
    """A place in a text, which knows its line."""

    def __init__(self, text: str, line: int) -> None:
        self.text = text
        self.line = line
        self.position = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.line += self.text.count("\n", self.position, match.end())
            self.position = match.end()
        return match

    def expect(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        return self.take(pattern) or self.refuse(what)

    def refuse(self, expected: str) -> NoReturn:
        found = self.text[self.position : self.position + 30].partition("\n")[0]
        place = f"at {found!r}" if found else "but the derivation ends here"
        raise InputError(f"expected {expected} {place}", line=self.line)

    def category(self, text: str, line: int) -> Category:
        try:
            return parse_category(text)
        except InputError as error:
            raise InputError(error.cause, line=line) from None


@dataclass(slots=True)
class _OpenConstituent:
    rule: str
    category: Category | None  # None if the opener was lost
    line: int
    children: list[Constituent] = field(default_factory=list)

    def close(self) -> Constituent:
        arity = RULES[self.rule].arity
        if len(self.children) != arity:
            cause = f"the rule {self.rule} joins {arity} constituents, not {len(self.children)}"
            raise InputError(cause, line=self.line)
        if self.category is None:
            return _restore(*self.children)
        return Constituent(self.category, self.rule, tuple(self.children), line=self.line)

    def holds_lost_composition(self) -> bool:
        """Whether the two children belong together in a way that this node's rule cannot make."""
        if self.rule not in ("fa", "rp") or len(self.children) != 2:
            return False
        return _crossed(self.children[0].category, self.children[1].category) is not None

    def has_no_place_for(self, child: Constituent) -> bool:
        """Whether a child that is not the last can only be the start of a lost node."""
        if len(self.children) + 1 == RULES[self.rule].arity:
            return True
        if self.category is None or self.rule in ("lp", CONJUNCTION):
            return False
        if not type_of(child.category).is_punctuation:
            return False
        return not type_of(self.category).is_punctuation


def _crossed(left: Category, right: Category) -> Category | None:
    r"""The result of `gbxc`: `(Y/Z)/W` and `X\Y` give `(X/Z)/W`."""
    match left, right:
        case Functor(Functor(inner, "/", second), slash, first), Functor(result, "\\", taken):
            is_argument = type_of(first).skeleton == type_of(right).skeleton
            if type_of(inner).skeleton == type_of(taken).skeleton and not is_argument:
                return Functor(Functor(result, "/", second), slash, first)
    return None


def _restore(left: Constituent, right: Constituent) -> Constituent:
    if category := _crossed(left.category, right.category):
        return Constituent(category, "gbxc", (left, right), line=left.line)
    category = Functor(right.category, "\\", right.category)
    return Constituent(category, CONJUNCTION, (left, right), line=left.line)


def read_tree(
    scanner: Scanner, read_word: Callable[[Scanner], Word], restore_openers: bool = False
) -> Derivation:
    """Read one derivation, and leave the scanner after it."""
    words: list[Word] = []
    path: list[_OpenConstituent] = []
    scanner.take(_SPACE)
    while True:
        line = scanner.line
        if len(path) > MAX_DEPTH:
            raise InputError(f"the derivation is nested over {MAX_DEPTH:,} deep", line=line)
        if opener := scanner.take(_OPENER):
            if opener[1] not in RULES:
                raise InputError(f"{opener[1][:30]!r} is not a CCG rule", line=line)
            path.append(_OpenConstituent(opener[1], scanner.category(opener[2], line), line))
            continue
        if len(words) == MAX_WORDS:
            raise InputError(f"the sentence has over {MAX_WORDS:,} tokens", line=line)
        words.append(read_word(scanner))
        node = Constituent(words[-1].category, word=len(words) - 1, line=line)
        scanner.take(_SEPARATOR)
        while path and scanner.take(_CLOSER):
            path[-1].children.append(node)
            if restore_openers and path[-1].holds_lost_composition():
                node = _restore(*path[-1].children)
                path[-1].children.clear()
            else:
                node = path.pop().close()
        if not path:
            return Derivation(node, tuple(words))
        if restore_openers and path[-1].has_no_place_for(node):
            path.append(_OpenConstituent(CONJUNCTION, None, line))
        path[-1].children.append(node)
        if len(path[-1].children) == RULES[path[-1].rule].arity:
            scanner.refuse(f"the ')' of the {path[-1].rule} on line {path[-1].line}")


def read_column(cells: Sequence[str], words: Sequence[Word], line: int = 1) -> Derivation:
    """Read the TSV's derivation column, in which `*` stands for each word.

    The column leaves out every `conj(` and `gbxc(`, though not their closing brackets.
    """
    remaining = iter(words)

    def read_word(scanner: Scanner) -> Word:
        scanner.expect(_STAR, "a rule or '*'")
        return next(remaining, None) or scanner.refuse("no more tokens")

    scanner = Scanner("\n".join(cells), line)
    derivation = read_tree(scanner, read_word, restore_openers=True)
    if len(derivation.words) < len(words):
        raise InputError("the brackets close before the sentence ends", line=scanner.line)
    return derivation
