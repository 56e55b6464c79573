"""Role spans and their heads: evaluate a term, and read off what reached each word's slots."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from . import english, lexicon
from .categories import Functor, after, arrow, type_of
from .derivations import Derivation, Word, bottom_up, pop_many
from .slots import Filler, Shape, Span, connect, fillers, new_shape
from .terms import Abstraction, Application, Constant, Shift, Term, Variable, to_term

QUANTITY_ROLE = "Quantity"
QUANTITY_TAGS = {"AND", "DIS", "NOT", "QUC", "QUV", "UOM"}
EMPTY_TAGS = {"NIL", "QUE", "EMP", ""}


class Binding(NamedTuple):
    """One role, named as the role list names it. Positions are indices of words."""

    predicate: int
    role: str
    head: int
    span: Span


class _Value(NamedTuple):
    shape: Shape
    span: Span | None  # a variable covers no words
    anchor: int | None  # the word whose phrase this is


def find_roles(derivation: Derivation) -> list[Binding]:
    """The roles of a sentence, in order. Raises InputError if it cannot be reduced."""
    return _Sentence(derivation.words).read(to_term(derivation))


class _Sentence:
    def __init__(self, words: tuple[Word, ...]) -> None:
        self.words = words
        self.demands: list[lexicon.Demand] = []
        self.variables: dict[Variable, Shape] = {}
        self.phrases: dict[int, list[Span]] = defaultdict(list)  # around each word, growing

    def read(self, term: Term) -> list[Binding]:
        stack: list[_Value] = []
        for part in bottom_up(term):
            stack.append(self._evaluate(part, pop_many(stack, len(part.children))))
        links = list(self._links())
        wholes = self._semantic_heads(links)
        bindings: dict[tuple[int, int], Binding] = {}
        for predicate, role, filler in links:
            head = filler.head
            if wholes.get(predicate) == head:
                continue
            head = wholes.get(head, head)
            if role and role not in lexicon.NOT_ROLES and head != predicate:
                span = self._trim(filler.span, head)
                bindings.setdefault((predicate, head), Binding(predicate, role, head, span))
        return [bindings[key] for key in sorted(bindings)]

    def _evaluate(self, term: Term, inner: list[_Value]) -> _Value:
        match term:
            case Constant(type=type_, word=index):
                if term.coordinates:
                    shape = lexicon.coordinator(type_)
                else:
                    shape, demands = lexicon.look_up(self.words[index], index, type_)
                    self.demands += demands
                return _Value(shape, Span(index, index + 1), index)
            case Application():
                function, argument = inner
                modifies = term.function.type.parameters[0] == after(term.function.type)
                return self._merge(function, argument, argument if modifies else function)
            case Shift():
                shape = lexicon.silent_word(arrow(term.body.type, term.type))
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
            self.phrases[main.anchor].append(span)
        return _Value(function.shape.after(1), span, main.anchor)

    def _links(self) -> Iterator[tuple[int, str | None, Filler]]:
        """Each predicate with each phrase that depends on it, whether or not it has a role."""
        for demand in self.demands:
            found = fillers(demand.filler)
            for predicate, _, _ in fillers(demand.predicate) if found else ():
                for filler in found:
                    role = demand.role or self._marked_role(predicate, filler.marker)
                    span = self._span(predicate, filler, demand.carrier, len(found) > 1)
                    marker = demand.carrier if filler.marker is None else filler.marker
                    yield predicate, role, Filler(filler.head, span, marker)

    def _marked_role(self, predicate: int, marker: int | None) -> str | None:
        if marker is None:
            return None
        role = lexicon.marked_role(self.words[marker])
        if role or self.words[marker].text.lower() not in english.load().agent_markers:
            return role
        # A passive may keep the active's list, whose last role no argument takes.
        verb = self.words[predicate]
        type_ = type_of(verb.category)
        taken = sum(parameter.target.name not in ("pp", "pr") for parameter in type_.parameters)
        return verb.roles[-1] if type_.target.feature == "pss" and verb.roles[taken:] else None

    def _span(self, predicate: int, filler: Filler, carrier: int | None, is_conjunct: bool) -> Span:
        """The filler's words, with the modifier that brings it, but never with the predicate."""
        span = filler.span
        if span.holds(predicate) or not span.holds(filler.head):
            span = self._phrase(filler.head, predicate)
        if carrier is not None and not is_conjunct:
            wider = span.join(self._phrase(carrier, predicate))
            return span if wider.holds(predicate) else wider
        # A relative clause or a question takes a bare noun, whose determiner stands outside.
        while span.start and span.start - 1 != predicate and self._takes_noun(span.start - 1):
            span = span.join(self._phrase(span.start - 1, predicate))
        return span

    def _phrase(self, word: int, predicate: int) -> Span:
        """The widest phrase of a word that leaves out the predicate."""
        spans = (span for span in reversed(self.phrases[word]) if not span.holds(predicate))
        return next(spans, Span(word, word + 1))

    def _takes_noun(self, index: int) -> bool:
        category = self.words[index].category
        if isinstance(category, Functor) and category.slash == "\\":
            category = category.result  # the possessive 's
        if not isinstance(category, Functor) or category.slash != "/":
            return False
        result = type_of(category.result)
        is_preposition = result.target.name == "n" and result.parameters
        return type_of(category.argument).target.name == "n" and not is_preposition

    def _trim(self, span: Span, head: int) -> Span:
        start, end = span.join(Span(head, head + 1))
        while start < head and self._is_punctuation(start):
            start += 1
        while end - 1 > head and self._is_punctuation(end - 1):
            end -= 1
        return Span(start, end)

    def _is_punctuation(self, index: int) -> bool:
        word = self.words[index]
        return word.semtag in EMPTY_TAGS and not any(map(str.isalnum, word.text))

    def _semantic_heads(self, links: list[tuple[int, str | None, Filler]]) -> dict[int, int]:
        """Map "all" to "town" in "all of the town", and "kilo" to "plums" in "a kilo of plums"."""
        known = english.load()
        wholes: dict[int, int] = {}
        # From the right, for "half of a kilo of plums".
        for part, role, filler in sorted(links, key=lambda link: (-link[0], link[2].head)):
            if filler.marker is None or not part < filler.marker < filler.head:
                continue
            word = self.words[part]
            if self.words[filler.marker].text.lower() not in known.partitive_markers:
                continue
            measures = word.semtag in QUANTITY_TAGS or word.symbol in known.quantities
            if measures or role == QUANTITY_ROLE:
                wholes.setdefault(part, wholes.get(filler.head, filler.head))
        return wholes
