"""What the field's scorers count in a DRS: Counter's clauses and the PMB evaluator's triples."""

from enum import StrEnum
from typing import NamedTuple

from ..drs.model import Drs, Kind, Notation
from .synsets import synset_of

SYMMETRIC_OPERATORS = frozenset({"EQU", "NEQ", "APX", "TAB"})
SBN_INVERSES = frozenset({"InstanceOf", "AttributeOf", "ColourOf", "ContentOf", "PartOf", "SubOf"})
FIRST_BOX = "b0"


class Group(StrEnum):
    OPERATORS = "operators"
    ROLES = "roles"
    CONCEPTS = "concepts"


class Fact(NamedTuple):
    """One counted thing. Two facts match if their labels are equal and their variables map."""

    label: str  # everything but the variables
    variables: tuple[str, ...]  # the last is the one that the fact is about
    group: Group
    name: str  # the role (never an inverse), operator or concept
    clause: int | None = None  # its index in `Drs.clauses`
    symmetric: bool = False  # the last two variables may change places


def facts_of(drs: Drs) -> list[Fact]:
    """The facts of a well-formed DRS."""
    return _sbn_facts(drs) if drs.notation is Notation.SBN else _clause_facts(drs)


def _clause_facts(drs: Drs) -> list[Fact]:
    # Looking up an enum's member is slow enough to show in this loop.
    ref, concept, role = Kind.REF, Kind.CONCEPT, Kind.ROLE
    operators, roles, concepts = Group
    boxes = {clause.box for clause in drs.clauses}
    facts: dict[tuple[str, tuple[str, ...]], Fact] = {}
    introduced: dict[tuple[str, str], list[int]] = {}
    used = set()
    variables: tuple[str, ...]
    for index, clause in enumerate(drs.clauses):
        kind, box, name, args = clause[:4]
        first, last = args[0], args[-1]
        if kind is ref:
            introduced.setdefault((box, last), []).append(index)
            continue
        used.add((box, first))
        used.add((box, last))
        group, symmetric = operators, False
        if kind is concept:
            name = synset_of(f"{name}.{first[1:-1]}")
            label, variables, group = name, (box, last), concepts
        elif len(args) == 1:
            label, variables = name, (box, last)
        else:
            if kind is role:
                group = roles
                if name.endswith("Of") and name != "Of":
                    name, first, last = name[:-2], last, first
            elif name in SYMMETRIC_OPERATORS:
                symmetric = first[0] != '"' != last[0]
                if first[0] == '"' != last[0]:
                    first, last = last, first
            if first[0] == '"' == last[0]:
                label, variables = f"{name} {first} {last}", (box,)
            elif last[0] == '"':
                label, variables = f"{name} x {last}", (box, first)
            elif first[0] == '"':
                label, variables = f"{name} {first} x", (box, last)
            else:
                label, variables = f"{name} x {'b' if last in boxes else 'x'}", (box, last, first)
        if (label, variables) not in facts:
            facts[label, variables] = Fact(label, variables, group, name, index, symmetric)
    # Counter takes a repeated REF for another use of its variable.
    lone_refs = [
        Fact("REF", place, operators, "REF", indices[0])
        for place, indices in introduced.items()
        if place not in used and len(indices) == 1
    ]
    return [*facts.values(), *lone_refs]


def _sbn_constant(constant: str) -> str:
    # The evaluator's reader stops at the first space of a name.
    return constant.split()[0].replace('"', "").lower().rstrip("_")


def _sbn_facts(drs: Drs) -> list[Fact]:
    operators, roles, concepts = Group
    about: dict[str, list[Fact]] = {}
    edges: dict[str, dict[str, Fact]] = {}  # keyed by target, so that the last of several counts
    for index, clause in enumerate(drs.clauses):
        kind, box, name, args = clause[:4]
        if not args:
            continue
        source, target = args[0], args[-1]
        if kind is Kind.CONCEPT:
            sense = f"{name}.{source[1:-1]}"
            about.setdefault(target, []).append(
                Fact(sense.lower(), (target,), concepts, sense, index)
            )
            source, fact = box, Fact("member", (box, target), operators, "member")
        elif kind is Kind.RELATION:
            source, fact = box, Fact(name.lower(), (box, target), operators, name, index)
        else:
            group, inverse = roles if kind is Kind.ROLE else operators, name in SBN_INVERSES
            if target[0] == '"':
                # The evaluator loses an inverse role whose target is a constant.
                if not inverse:
                    label = f"{name.lower()} {_sbn_constant(target)}"
                    about.setdefault(source, []).append(Fact(label, (source,), group, name, index))
                continue
            name, ends = (name[:-2], (source, target)) if inverse else (name, (target, source))
            fact = Fact(name.lower(), ends, group, name, index)
        edges.setdefault(source, {})[target] = fact
    facts, reached, seen = [], [FIRST_BOX], {FIRST_BOX}
    for node in reached:
        facts += about.get(node) or [Fact("box", (node,), operators, "box")]
        for target, fact in edges.get(node, {}).items():
            facts.append(fact)
            if target not in seen:
                seen.add(target)
                reached.append(target)
    return facts
