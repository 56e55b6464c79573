"""What the field's scorers count in a DRS: Counter's clauses and the PMB evaluator's triples."""

from enum import StrEnum
from typing import NamedTuple

from ..drs.model import Drs, Kind, Notation
from ..drs.signature import SBN_INVERSES
from .synsets import synset_of

SYMMETRIC_OPERATORS = frozenset({"EQU", "NEQ", "APX", "TAB"})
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


def _sbn_facts(drs: Drs) -> list[Fact]:
    """The evaluator's triples, with the accidents of its detour through Penman notation."""
    concept, relation, role = Kind.CONCEPT, Kind.RELATION, Kind.ROLE
    operators, roles, concepts = Group
    senses: dict[str, tuple[str, int]] = {}
    # Each node's edges by target, so that the last of several counts. A constant is no node.
    edges: dict[str, dict[str | int, Fact | None]] = {FIRST_BOX: {}}
    for index, (kind, box, name, args, _, _, _) in enumerate(drs.clauses):
        if kind is concept:
            node = args[1]
            senses[node] = f"{name}.{args[0][1:-1]}", index
            edges[box][node] = Fact("member", (box, node), operators, "member")
            edges[node] = {}
        elif kind is relation:
            edges[args[0] if args else box] = {}
            if args:
                edges[box][args[0]] = Fact(name.lower(), (box, args[0]), operators, name, index)
        else:
            source, target = args
            group, inverse = roles if kind is role else operators, name in SBN_INVERSES
            if target[0] == '"':
                # The evaluator reads only a name's first word, and loses an inverse's constant.
                label = f"{name} {target.split()[0]}".replace('"', "").lower().rstrip("_")
                fact = Fact(label, (source,), group, name, index)
                edges[source][index] = None if inverse else fact
            elif inverse:
                edges[source][target] = Fact(name[:-2].lower(), args, group, name[:-2], index)
            else:
                edges[source][target] = Fact(name.lower(), (target, source), group, name, index)

    root = next(node for node in edges if not any(node in found for found in edges.values()))
    facts: list[Fact] = []
    stack: list[tuple[str, int]] = [(root, 1)]
    while stack:
        node, depth = stack.pop()
        if (targets := edges.pop(node, None)) is None:
            continue
        # The evaluator takes the indentation after a node's name for part of the name.
        indentation = depth if targets else 0
        if node in senses:
            sense, index = senses[node]
            facts.append(Fact(f"{sense.lower()} {indentation}", (node,), concepts, sense, index))
        else:
            facts.append(Fact(f"box {indentation}", (node,), operators, "box"))
        if targets:
            facts += filter(None, targets.values())
            stack += [(target, depth + 1) for target in reversed(targets) if target in edges]
    return facts
