"""CCG derivations as trees, and the rules that they may use."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple, Protocol

from .categories import Category

MAX_DEPTH = 1000
MAX_WORDS = 1000


class Operation(Enum):
    APPLY = "application"
    COMPOSE = "composition"
    SUBSTITUTE = "substitution"
    SHIFT = "type change"
    COORDINATE = "coordination"
    ABSORB = "punctuation"


class Rule(NamedTuple):
    operation: Operation
    functor: int = 0  # which child is the function, the conjunction or the punctuation

    @property
    def arity(self) -> int:
        return 1 if self.operation is Operation.SHIFT else 2


RULES = {
    name: Rule(operation, functor)
    for operation, functor, names in [
        (Operation.APPLY, 0, "fa"),
        (Operation.APPLY, 1, "ba"),
        (Operation.COMPOSE, 0, "fc fxc fx gfc gfxc gfx"),
        (Operation.COMPOSE, 1, "bc bxc bx gbc gbxc gbx"),
        (Operation.SUBSTITUTE, 0, "fs fxs"),
        (Operation.SUBSTITUTE, 1, "bs bxs"),
        (Operation.SHIFT, 0, "lx lex tc tr ftr btr"),
        (Operation.COORDINATE, 0, "conj"),
        (Operation.ABSORB, 0, "lp ltc"),
        (Operation.ABSORB, 1, "rp rtc"),
    ]
    for name in names.split()
}


class Word(NamedTuple):
    """A token with its annotation. An empty string says that a layer has no value."""

    text: str  # as the PMB writes it: New~York
    category: Category
    roles: tuple[str, ...] = ()
    semtag: str = ""
    symbol: str = ""
    synset: str = ""
    offset: int | None = None  # of the first character, in the document

    @property
    def has_letters(self) -> bool:
        return any(map(str.isalnum, self.text))

    @property
    def part_of_speech(self) -> str:
        """WordNet's letter: `v` for jump.v.01."""
        return self.synset.rpartition(".")[0].rpartition(".")[2]


class Constituent(NamedTuple):
    """A step of a derivation. A leaf has no rule, and `word` is its index in the sentence."""

    category: Category
    rule: str = ""
    children: tuple[Constituent, ...] = ()
    word: int = -1
    line: int | None = None


class Derivation(NamedTuple):
    root: Constituent
    words: tuple[Word, ...]


class _Branching(Protocol):
    @property
    def children(self) -> tuple[Any, ...]: ...


def bottom_up[Tree: _Branching](root: Tree) -> Iterator[Tree]:
    """Each node after its children, from left to right, without recursion."""
    order, waiting = [], [root]
    while waiting:
        order.append(waiting.pop())
        waiting.extend(order[-1].children)
    return reversed(order)


def pop_many[Value](stack: list[Value], count: int) -> list[Value]:
    """Take the values of a node's children off the stack of a `bottom_up` walk."""
    start = len(stack) - count
    values = stack[start:]
    del stack[start:]
    return values
