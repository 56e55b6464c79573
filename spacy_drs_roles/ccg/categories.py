"""CCG categories, and the direction-free types that they reduce to."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError

MAX_CATEGORY_LENGTH = 400
CONJUNCTION = "conj"

_ATOM = r"""'(?:[^'\\\s]|\\.)+'|\w++(?::\w++|\[\w++\])?+|[^\w\s()/\\*,]++|,"""
_OPERAND = rf"\(*+(?:{_ATOM})\)*+"
CATEGORY_PATTERN = rf"{_OPERAND}(?:[/\\]{_OPERAND})*+"

_CATEGORY = re.compile(CATEGORY_PATTERN)
_PIECE = re.compile(rf"{_ATOM}|.")
_FEATURE = re.compile(r"(\w+)[:\[](\w+)\]?")
_PUNCTUATION_NAMES = {"lrb", "rrb", "lqu", "rqu", "comma", "period", "colon", "semicolon"}


class Atom(NamedTuple):
    name: str
    feature: str = ""

    def __str__(self) -> str:
        return f"{self.name}:{self.feature}" if self.feature else self.name

    @property
    def is_nominal(self) -> bool:
        return self.name in ("n", "np")


class Functor(NamedTuple):
    result: Category
    slash: str
    argument: Category

    def __str__(self) -> str:
        sides = (self.result, self.argument)
        return self.slash.join(f"({x})" if isinstance(x, Functor) else str(x) for x in sides)


Category = Atom | Functor


@lru_cache(maxsize=4096)
def parse_category(text: str) -> Category:
    r"""Read `(s:dcl\np)/np` or `(S[dcl]\NP)/NP`. Slashes associate to the left."""
    if len(text) > MAX_CATEGORY_LENGTH:
        raise InputError(f"a category is longer than {MAX_CATEGORY_LENGTH} characters")
    if _CATEGORY.fullmatch(text):
        # One level for each open bracket, holding its categories and slashes.
        levels: list[list] = [[]]
        for piece in _PIECE.findall(text):
            if piece == "(":
                levels.append([])
            elif piece in ("/", "\\"):
                levels[-1].append(piece)
            elif piece == ")" and len(levels) == 1:
                break
            else:
                operand = levels.pop()[0] if piece == ")" else _parse_atom(piece)
                levels[-1] = [Functor._make([*levels[-1], operand]) if levels[-1] else operand]
        else:
            if len(levels) == 1:
                return levels[0][0]
    raise InputError(f"{text!r} is not a CCG category")


def _parse_atom(text: str) -> Atom:
    match = _FEATURE.fullmatch(text)
    if not match:
        return Atom((text.strip("'") or text).lower())
    name, feature = match.groups()
    is_variable = not feature[0].islower()
    return Atom(name.lower(), "" if is_variable else feature)


@dataclass(frozen=True, slots=True)
class Type:
    """A function from `parameters`, in the order in which it takes them, to `target`."""

    parameters: tuple[Type, ...]
    target: Atom
    # Two types combine if their skeletons are equal. Real derivations are loose about features,
    # and about n against np.
    skeleton: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        name = "n" if self.target.is_nominal else self.target.name
        skeleton = "".join(f"({parameter.skeleton})" for parameter in self.parameters) + name
        object.__setattr__(self, "skeleton", skeleton)

    def __hash__(self) -> int:
        return hash(self.skeleton)

    def __str__(self) -> str:
        parameters = (f"({p})" if p.parameters else str(p) for p in self.parameters)
        return "→".join([*parameters, str(self.target)])

    @property
    def is_punctuation(self) -> bool:
        """Whether this is a mark or a conjunction, which no function of the grammar takes."""
        name = self.target.name
        is_mark = not name.isalpha() or name in _PUNCTUATION_NAMES
        return not self.parameters and (is_mark or name == CONJUNCTION)


@lru_cache(maxsize=4096)
def after(function: Type, count: int = 1) -> Type:
    """What is left of a function that has taken `count` arguments."""
    return Type(function.parameters[count:], function.target)


def arrow(parameter: Type, result: Type) -> Type:
    return Type((parameter, *result.parameters), result.target)


@lru_cache(maxsize=4096)
def type_of(category: Category) -> Type:
    r"""Forget the directions: `s\np` and `s/np` are both `np→s`."""
    if isinstance(category, Atom):
        return Type((), category)
    return arrow(type_of(category.argument), type_of(category.result))
