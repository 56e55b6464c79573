"""How phrases flow through a word, from its type alone.

A word either heads its phrase or passes on the head of its main argument. An argument that lacks
an argument of its own has a gap, which the word fills from its other arguments or with itself.
That one rule gives control, raising, relative clauses, questions, reflexives and type raising.
"""

from functools import lru_cache

from .categories import Type, after
from .slots import Shape, Slot, connect, new_shape

NON_FINITE = {"b", "to", "ng", "pt", "pss", "adj"}

# Skeletons of types.
NOMINAL = "n"
CLAUSE = "s"
PREPOSITIONAL = "pp"
VERB_PHRASE = "(n)s"
QUESTION_PHRASE = "((n)s)s"
NOUN_PREPOSITION = "(n)(n)n"


def is_finite(type_: Type) -> bool:
    return type_.target.name == CLAUSE and type_.target.feature not in NON_FINITE


@lru_cache(maxsize=4096)
def modified_argument(type_: Type) -> int | None:
    """The argument that a modifier or a raised type gives back, with any gap filled."""
    for index, parameter in enumerate(type_.parameters):
        gaps = len(parameter.parameters) + index + 1 - len(type_.parameters)
        if gaps >= 0 and after(parameter, gaps) == after(type_, index + 1):
            return index
    return None


def coordinator(type_: Type) -> Shape:
    """Both conjuncts head the phrase, and both get its arguments."""
    shape = new_shape(type_)
    shape.slot.splits = True
    for conjunct in shape.parameters[:2]:
        connect(conjunct, shape.after(2))
    return shape


def silent_word(type_: Type) -> Shape:
    """A type change works as a function word from the old type to the new one."""
    if type_.parameters[0].skeleton != after(type_).skeleton:
        return Wiring(type_, modified_argument(type_) or 0).shape
    shape = new_shape(type_)
    connect(shape.parameters[0], shape.after(1))
    return shape


class Wiring:
    """The connected slots of one word.

    `main` is the argument whose head it passes on. `pronoun` is the word itself, if it can fill
    a gap.
    """

    def __init__(
        self,
        type_: Type,
        main: int | None,
        pronoun: Slot | None = None,
        subject_controls: bool = False,
    ) -> None:
        self.types = type_.parameters
        self.shape = new_shape(type_)
        self.places = self.shape.parameters
        self.main = main
        self.modifies = main is not None and main == modified_argument(type_)
        self.antecedents: set[int] = set()  # the arguments that fill a gap
        self.own_gap: Slot | None = None  # the gap that the word fills with itself
        self._pronoun = pronoun
        self._subject_controls = subject_controls

        # The arguments after a modified one are really that one's.
        self.arity = len(self.types)
        if main is not None and self.modifies:
            self.arity = main + 1
            connect(self.places[main].after(self._gaps(main)), self.shape.after(self.arity))
        elif main is not None:
            self.shape.slot.sources.append(self.places[main].slot)
        # From the last, since an argument that fills a gap takes its own gaps along.
        for index in reversed(range(self.arity)):
            if self._gaps(index) and index not in self.antecedents:
                self._fill_gap(index)

    def _gaps(self, index: int) -> int:
        handed_on = len(self.types) - self.arity if index == self.main else 0
        return len(self.types[index].parameters) - handed_on

    def _fill_gap(self, index: int) -> None:
        argument, gaps = self.types[index], self.places[index].parameters
        wanted = argument.parameters[0]
        if argument.skeleton == NOUN_PREPOSITION and index + 1 < self.arity - 1:
            # "The house in which we live": the preposition modifies the clause that follows.
            gaps[1].slot.sources.append(self.places[index + 1].slot)
        is_adverb = self._pronoun is not None and wanted.skeleton == PREPOSITIONAL
        antecedent = None if is_adverb else self._antecedent(index, wanted)
        if antecedent is not None:
            connect(self.places[antecedent], gaps[0])
            self.antecedents.add(antecedent)
            return
        is_controlled = argument.skeleton == VERB_PHRASE and not is_finite(argument)
        if wanted.parameters or is_controlled or argument.target.name != CLAUSE:
            return
        source = self._pronoun
        if index and self.types[0].skeleton == QUESTION_PHRASE:
            # "With whom": the question word offers itself to the gap of its own argument.
            source = self.places[0].parameters[0].parameters[0].slot
        if source:
            self.own_gap = gaps[0].slot
            self.own_gap.sources.append(source)

    def _antecedent(self, index: int, wanted: Type) -> int | None:
        """An object controls before a subject does."""
        earlier = list(range(index))
        # "Herself" is no stand-in for the subject of the verb that it takes.
        is_raised = self.modifies and index == self.main
        later = [] if is_raised else list(range(index + 1, len(self.types)))
        order = later + earlier if self._subject_controls else earlier + later
        return next((i for i in order if self.types[i].skeleton == wanted.skeleton), None)
