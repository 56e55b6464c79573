"""Role spans and their heads: evaluate a term, and read off what reached each word's slots."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..errors import InputError
from ..lang import Lang
from . import entries
from .categories import after, arrow, type_of
from .derivations import Derivation, Word, bottom_up, pop_many
from .phrases import Phrases
from .slots import Filler, Shape, Span, connect, fillers, new_shape
from .terms import Abstraction, Application, Constant, Shift, Term, Variable, to_term
from .wiring import silent_word

MAX_LINKS = 10_000
MEASURING_ROLES = {entries.QUANTITY, "Equal"}
QUANTITY_TAGS = {"AND", "DIS", "NOT", "QUC", "QUV", "UOM"}


class Binding(NamedTuple):
    """One role, named as the role list names it. Positions are indices of words."""

    predicate: int
    role: str
    head: int
    span: Span


class _Link(NamedTuple):
    """A phrase that depends on a word, whether or not it has a role."""

    predicate: int
    role: str | None
    filler: Filler
    carrier: int | None


class _Value(NamedTuple):
    shape: Shape
    span: Span | None  # a variable covers no words
    anchor: int | None  # the word whose phrase this is


def find_roles(derivation: Derivation, lang: Lang) -> list[Binding]:
    """The roles of a sentence, in order. Raises InputError if it cannot be reduced."""
    return _Evaluation(derivation.words, lang).read(to_term(derivation))


class _Evaluation:
    def __init__(self, words: tuple[Word, ...], lang: Lang) -> None:
        self.words = words
        self.known = lang.ccg_words
        self.demands: list[entries.Demand] = []
        self.variables: dict[Variable, Shape] = {}
        self.phrases = Phrases(words)

    def read(self, term: Term) -> list[Binding]:
        stack: list[_Value] = []
        for part in bottom_up(term):
            stack.append(self._evaluate(part, pop_many(stack, len(part.children))))
        links = list(islice(self._links(), MAX_LINKS + 1))
        if len(links) > MAX_LINKS:
            raise InputError(f"the sentence has over {MAX_LINKS:,} roles")
        wholes = self._semantic_heads(links)
        bindings: dict[tuple[int, int], Binding] = {}
        for predicate, role, filler, carrier in links:
            if role is None or predicate == filler.head:
                continue
            head = wholes.get(filler.head, filler.head)
            if wholes.get(predicate) == head and role in MEASURING_ROLES:
                # The plums have the kilo as their quantity, not the other way round.
                span = Span(predicate, predicate + 1)
                binding = Binding(filler.head, entries.QUANTITY, predicate, span)
            elif role not in entries.NOT_ROLES:
                span = self.phrases.role_span(predicate, filler, carrier)
                binding = Binding(predicate, role, head if span.holds(head) else filler.head, span)
            else:
                continue
            bindings.setdefault((binding.predicate, binding.head), binding)
        return [bindings[key] for key in sorted(bindings)]

    def _evaluate(self, term: Term, inner: list[_Value]) -> _Value:
        match term:
            case Constant(type=type_, word=index):
                shape, demands = entries.look_up(
                    self.words[index], index, type_, term.coordinates, self.known
                )
                self.demands += demands
                return _Value(shape, Span(index, index + 1), index)
            case Application():
                function, argument = inner
                modifies = term.function.type.parameters[0] == after(term.function.type)
                return self._merge(function, argument, argument if modifies else function)
            case Shift():
                shape = silent_word(arrow(term.body.type, term.type))
                return self._merge(_Value(shape, None, None), inner[0], inner[0])
            case Abstraction():
                variable, body = inner
                shape = Shape((variable.shape, *body.shape.parameters), body.shape.slot)
                return body._replace(shape=shape)
            case Variable():
                if term not in self.variables:
                    self.variables[term] = new_shape(term.type)
                return _Value(self.variables[term], None, None)

    def _merge(self, function: _Value, argument: _Value, main: _Value) -> _Value:
        parameter = function.shape.parameters[0]
        connect(argument.shape, parameter)
        parameter.slot.span = argument.span
        span = argument.span.join(function.span) if argument.span else function.span
        if span and main.anchor is not None:
            self.phrases.add(main.anchor, span)
        return _Value(function.shape.after(1), span, main.anchor)

    def _links(self) -> Iterator[_Link]:
        for demand in self.demands:
            found = fillers(demand.filler)
            # Conjuncts have a span each, so the preposition before them is in neither.
            carrier = demand.carrier if len(found) == 1 else None
            for predicate, _, _ in fillers(demand.predicate) if found else ():
                for filler in found:
                    role = demand.role or self._marked_role(predicate, filler.marker)
                    if filler.marker is None:
                        filler = filler._replace(marker=demand.carrier)
                    yield _Link(predicate, role, filler, carrier)

    def _marked_role(self, predicate: int, marker: int | None) -> str | None:
        if marker is None:
            return None
        word = self.words[marker]
        role = entries.marked_role(word, self.known) or next(iter(word.roles), None)
        if role or word.text.lower() not in self.known.agent_markers:
            return role
        verb = self.words[predicate]
        return entries.passive_agent(verb, type_of(verb.category))

    def _semantic_heads(self, links: list[_Link]) -> dict[int, int]:
        """Map "all" to "town" in "all of the town", and "kilo" to "plums" in "a kilo of plums"."""
        known = self.known
        wholes: dict[int, int] = {}
        # From the right, for "half of a kilo of plums".
        for part, role, filler, _ in sorted(links, key=lambda x: (-x.predicate, x.filler.head)):
            if filler.marker is None or not part < filler.marker < filler.head:
                continue
            word = self.words[part]
            if self.words[filler.marker].text.lower() not in known.partitive_markers:
                continue
            measures = word.semtag in QUANTITY_TAGS or word.symbol in known.quantities
            if measures or role == entries.QUANTITY:
                wholes.setdefault(part, wholes.get(filler.head, filler.head))
        return wholes
