"""What the field's scorers count in a DRS: Counter's clauses and the PMB evaluator's triples."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from ..drs.inverses import SBN_INVERSES
from ..drs.model import Drs, Kind, Notation
from .synsets import synset_of

SYMMETRIC_OPERATORS = frozenset({"EQU", "NEQ", "APX", "TAB"})
FIRST_BOX = "b0"
MEMBER = "member"  # SBN's edge from a box to each of its concepts

_Target = str | int  # a variable, or for a constant the index of its clause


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


# Looking up an enum's member and calling `Fact(...)` are slow enough to show in the loops below.
_OPERATORS, _ROLES, _CONCEPTS = Group
_new_fact: Callable[[tuple[object, ...]], Fact] = partial(tuple.__new__, Fact)


def facts_of(drs: Drs) -> list[Fact]:
    """The facts of a well-formed DRS."""
    return _sbn_facts(drs) if drs.notation is Notation.SBN else _clause_facts(drs)


def _clause_facts(drs: Drs) -> list[Fact]:
    ref, concept, role = Kind.REF, Kind.CONCEPT, Kind.ROLE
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
        group, symmetric = _OPERATORS, False
        if kind is concept:
            name = synset_of(f"{name}.{first[1:-1]}")
            label, variables, group = name, (box, last), _CONCEPTS
        elif len(args) == 1:
            label, variables = name, (box, last)
        else:
            if kind is role:
                group = _ROLES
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
            facts[label, variables] = _new_fact((label, variables, group, name, index, symmetric))
    # Counter takes a repeated REF for another use of its variable.
    lone_refs = [
        Fact("REF", place, _OPERATORS, "REF", indices[0])
        for place, indices in introduced.items()
        if place not in used and len(indices) == 1
    ]
    return [*facts.values(), *lone_refs]


# The facts of SBN are cached, since its numbered variables make the same few recur.
@lru_cache(maxsize=1 << 12)
def _member(box: str, node: str) -> Fact:
    return Fact(MEMBER, (box, node), _OPERATORS, MEMBER)


@lru_cache(maxsize=1 << 14)
def _edge(name: str, source: str, target: str, index: int) -> Fact | None:
    group = _OPERATORS if name.isupper() else _ROLES
    if target[0] == '"':
        # The evaluator reads only a name's first word, and loses an inverse role's constant.
        if name in SBN_INVERSES:
            return None
        label = f"{name} {target.split()[0]}".replace('"', "").lower().rstrip("_")
        return _new_fact((label, (source,), group, name, index, False))
    if name in SBN_INVERSES:
        name, source, target = name[:-2], target, source
    return _new_fact((name.lower(), (target, source), group, name, index, False))


@lru_cache(maxsize=1 << 14)
def _node(node: str, indentation: int, concept: tuple[str, str, int] | None) -> Fact:
    # The evaluator takes the indentation after a node's name for part of the name.
    if not concept:
        return Fact(f"box {indentation}", (node,), _OPERATORS, "box")
    lemma, sense, index = concept
    name = f"{lemma}.{sense[1:-1]}"
    return _new_fact((f"{name.lower()} {indentation}", (node,), _CONCEPTS, name, index, False))


def _sbn_facts(drs: Drs) -> list[Fact]:
    """The evaluator's triples, with the accidents of its detour through Penman notation."""
    concept, relation = Kind.CONCEPT, Kind.RELATION
    concepts: dict[_Target, tuple[str, str, int]] = {}
    # Each node's edges by target, so that the last of several counts. A constant is no node.
    edges: dict[_Target, dict[_Target, Fact | None]] = {FIRST_BOX: {}}
    root: _Target = FIRST_BOX
    for index, clause in enumerate(drs.clauses):
        kind, box, name, args = clause.kind, clause.box, clause.name, clause.args
        if kind is concept:
            sense, node = args
            concepts[node] = name, sense, index
            edges[box][node] = _member(box, node)
            edges[node] = {}
        elif kind is not relation:
            source, target = args
            edges[source][index if target[0] == '"' else target] = _edge(
                name, source, target, index
            )
            if target == FIRST_BOX:
                root = ""
        elif args:
            # A box may hang from a later one.
            edges.setdefault(box, {})[args[0]] = _edge(name, box, args[0], index)
            edges.setdefault(args[0], {})
        else:
            edges.setdefault(box, {})
    if not root:
        # The evaluator starts from the first box that nothing points at.
        pointed_at = {target for targets in edges.values() for target in targets}
        root = next(node for node in edges if node not in pointed_at)

    facts: list[Fact | None] = []
    path: list[Iterator[_Target]] = [iter([root])]
    while path:
        for step in path[-1]:
            if step not in edges:
                continue
            if targets := edges.pop(step):
                facts.append(_node(step, len(path), concepts.get(step)))
                facts += targets.values()
                path.append(iter(targets))
                break
            facts.append(_node(step, 0, concepts.get(step)))
        else:
            path.pop()
    return list(filter(None, facts))
