"""The ways of counting: as the field's scorers do, or strictly."""

from enum import StrEnum

from ..drs.inverses import canonical
from ..drs.model import Drs, Kind, Link, Notation, is_constant, unquote
from ..lang.wordnet import synset
from .facts import BOX, MEMBER, Fact, Group
from .reference_scorers import counter_facts, evaluator_facts


class Mode(StrEnum):
    COUNTER = "Counter"
    EVALUATOR = "evaluator"
    STRICT = "strict"

    @classmethod
    def of(cls, notation: Notation, strict: bool = False) -> Mode:
        """Clauses have one mode, since Counter has none of the evaluator's accidents."""
        if notation is Notation.CLAUSES:
            return cls.COUNTER
        return cls.STRICT if strict else cls.EVALUATOR

    @property
    def description(self) -> str:
        return {
            Mode.COUNTER: "micro F1 over clauses, as from Counter",
            Mode.EVALUATOR: "mean Smatch F1, as from the PMB's evaluator",
            Mode.STRICT: "strict mean Smatch F1, without the accidents of the PMB's evaluator",
        }[self]


def facts_of(drs: Drs, strict: bool = False) -> list[Fact]:
    """The facts of a well-formed DRS."""
    if drs.notation is Notation.CLAUSES:
        return counter_facts(drs)
    return _strict_facts(drs) if strict else evaluator_facts(drs)


def _strict_facts(drs: Drs) -> list[Fact]:
    """All that the SBN says, and each thing once."""
    facts = [Fact(BOX, ("b0",), Group.OPERATORS, BOX)]
    for index, (kind, box, name, args, *_) in enumerate(drs.clauses):
        if kind is Kind.CONCEPT:
            sense = f"{name}.{unquote(args[0])}"
            facts.append(Fact(synset(sense.lower()), args[1:], Group.CONCEPTS, sense, index))
            facts.append(Fact(MEMBER, (box, args[1]), Group.OPERATORS, MEMBER))
        elif kind is Kind.RELATION:
            facts.append(Fact(BOX, args or (box,), Group.OPERATORS, BOX))
            if args:
                facts.append(Fact(name, (*args, box), Group.OPERATORS, name, index))
        else:
            name, *ends = canonical(Link(name, *args), Notation.SBN)
            label = " ".join([name, *(end.lower() if is_constant(end) else "x" for end in ends)])
            variables = tuple(end for end in reversed(ends) if not is_constant(end))
            group = Group.ROLES if kind is Kind.ROLE else Group.OPERATORS
            facts.append(Fact(label, variables, group, name, index))
    return list({fact[:2]: fact for fact in facts}.values())
