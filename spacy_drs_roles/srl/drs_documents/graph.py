"""A DRS as referents with what is said of each."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...drs import Clause, Drs, Kind, is_constant
from .words import PARTICIPANTS

DATE_TAGS = {
    "DayOfMonth": "DOM",
    "MonthOfYear": "MOY",
    "DayOfWeek": "DOW",
    "YearOfCentury": "YOC",
    "Decade": "DEC",
    "ClockTime": "CLO",
}
TIME = "time.n.08"
# With a constant, these describe a referent and have no filler.
DESCRIPTIONS = {"Name", "Quantity", "Unit", "Value", "Order", *DATE_TAGS}


@dataclass(slots=True)
class Referent:
    name: str
    box: str
    lemma: str = ""
    sense: str = ""
    concepts: list[int] = field(default_factory=list)  # positions in `Drs.clauses`
    conditions: dict[int, Clause] = field(default_factory=dict)  # with it as first argument

    @property
    def synset(self) -> str:
        return f"{self.lemma}.{self.sense}"

    @property
    def pos(self) -> str:
        return self.sense[:1]

    @property
    def is_asked_for(self) -> bool:
        return any(clause.args[1] == '"?"' for clause in self.conditions.values())

    @property
    def is_tense(self) -> bool:
        return any(clause.args[1] == '"now"' for clause in self.conditions.values())

    @property
    def participant(self) -> str | None:
        """The speaker or the hearer. PMB 5 writes "we" as a person with `Sub speaker`."""
        value = self.constant("EQU") or (self.constant("Sub") if self.lemma == "person" else None)
        return value if value in PARTICIPANTS else None

    def targets(self, name: str) -> Iterator[str]:
        return (clause.args[1] for clause in self.conditions.values() if clause.name == name)

    def has(self, *names: str) -> bool:
        return any(clause.name in names for clause in self.conditions.values())

    def constant(self, name: str) -> str | None:
        return next((unquote(arg) for arg in self.targets(name) if is_constant(arg)), None)


def unquote(constant: str) -> str:
    return constant.strip('"')


def is_link(clause: Clause) -> bool:
    return clause.kind in (Kind.ROLE, Kind.OPERATOR) and len(clause.args) == 2


def has_literal_filler(clause: Clause) -> bool:
    """Whether a number or a name fills the role, as in `Co-Theme e "8"`."""
    return (
        clause.kind is Kind.ROLE
        and is_link(clause)
        and clause.name not in DESCRIPTIONS
        and is_constant(clause.args[1])
        and unquote(clause.args[1]) not in (*PARTICIPANTS, "now", "?")
    )


def referents(drs: Drs) -> dict[str, Referent]:
    """The referents by variable; in SBN, in the order of their concepts."""
    found: dict[str, Referent] = {}
    for position, clause in enumerate(drs.clauses):
        if clause.kind is Kind.CONCEPT and len(clause.args) == 2:
            sense, name = clause.args
            referent = found.setdefault(name, Referent(name, clause.box))
            if not referent.concepts:
                referent.box = clause.box
                referent.lemma, referent.sense = clause.name, unquote(sense)
            referent.concepts.append(position)
        elif is_link(clause) and not is_constant(name := clause.args[0]):
            found.setdefault(name, Referent(name, clause.box)).conditions[position] = clause
    return found
