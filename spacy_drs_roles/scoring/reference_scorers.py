"""The facts of a DRS as the field's scorers see them: Counter, and the PMB's evaluator for SBN.

Published figures depend on their peculiarities, so this module mirrors them, and no other does.

Counter
- takes every role in -Of for an inverse, even MadeOf (`_is_counters_inverse`);
- lets four operators' arguments change places (`COUNTERS_SYMMETRIC`);
- drops a REF whose variable is used in its box, or is introduced there twice (`_lone_refs`);
- scores an ill-formed DRS as one concept that matches nothing (`COUNTERS_DUMMY`).

The evaluator goes through Penman text, which has these accidents. It
- takes the indentation after a node's name for part of the name (`_indented_node`);
- reads only the first word of a constant (`_first_word`);
- loses an inverse role whose target is a constant (`_edge`);
- keeps only the last of several edges between two nodes (`evaluator_facts`);
- sees only what its root reaches (`_walk`);
- tells two names of one synset apart.
"""

from collections.abc import Iterator
from functools import lru_cache

from ..drs.inverses import INVERSE_SUFFIX, SBN_INVERSES
from ..drs.model import Drs, Kind
from ..lang.wordnet import synset
from .facts import BOX, MEMBER, Fact, Group

COUNTERS_SYMMETRIC = frozenset({"EQU", "NEQ", "APX", "TAB"})
COUNTERS_DUMMY = Fact("", (), Group.CONCEPTS, "dummy")

_FIRST_BOX = "b0"
_OPERATORS, _ROLES, _CONCEPTS = Group

_Target = str | int  # a variable, or for a constant the index of its clause


def counter_facts(drs: Drs) -> list[Fact]:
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
            name = synset(f"{name}.{first[1:-1]}")
            label, variables, group = name, (box, last), _CONCEPTS
        elif len(args) == 1:
            label, variables = name, (box, last)
        else:
            if kind is role:
                group = _ROLES
                if _is_counters_inverse(name):
                    name, first, last = name.removesuffix(INVERSE_SUFFIX), last, first
            elif name in COUNTERS_SYMMETRIC:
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
    return [*facts.values(), *_lone_refs(introduced, used)]


def _is_counters_inverse(role: str) -> bool:
    return role.endswith(INVERSE_SUFFIX) and role != INVERSE_SUFFIX


def _lone_refs(
    introduced: dict[tuple[str, str], list[int]], used: set[tuple[str, str]]
) -> list[Fact]:
    return [
        Fact("REF", place, _OPERATORS, "REF", indices[0])
        for place, indices in introduced.items()
        if place not in used and len(indices) == 1
    ]


def evaluator_facts(drs: Drs) -> list[Fact]:
    concept, relation = Kind.CONCEPT, Kind.RELATION
    concepts: dict[_Target, tuple[str, str, int]] = {}
    # Each node's edges by target, so that the last of several counts. A constant is no node.
    edges: dict[_Target, dict[_Target, Fact | None]] = {_FIRST_BOX: {}}
    root: _Target = _FIRST_BOX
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
            if target == _FIRST_BOX:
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
    return _walk(root, edges, concepts)


def _walk(
    root: _Target,
    edges: dict[_Target, dict[_Target, Fact | None]],
    concepts: dict[_Target, tuple[str, str, int]],
) -> list[Fact]:
    """Depth first, as Penman text is written. Only a node with edges has indentation after it."""
    facts: list[Fact | None] = []
    path: list[Iterator[_Target]] = [iter([root])]
    while path:
        for step in path[-1]:
            if step not in edges:
                continue
            if targets := edges.pop(step):
                facts.append(_indented_node(step, len(path), concepts.get(step)))
                facts += targets.values()
                path.append(iter(targets))
                break
            facts.append(_indented_node(step, 0, concepts.get(step)))
        else:
            path.pop()
    return list(filter(None, facts))


# These facts are cached, since SBN's numbered variables make the same few recur.
@lru_cache(maxsize=1 << 12)
def _member(box: str, node: str) -> Fact:
    return Fact(MEMBER, (box, node), _OPERATORS, MEMBER)


@lru_cache(maxsize=1 << 14)
def _edge(name: str, source: str, target: str, index: int) -> Fact | None:
    group = _OPERATORS if name.isupper() else _ROLES
    if target[0] == '"':
        if name in SBN_INVERSES:
            return None
        return Fact(_first_word(name, target), (source,), group, name, index)
    if name in SBN_INVERSES:
        name, source, target = name.removesuffix(INVERSE_SUFFIX), target, source
    return Fact(name.lower(), (target, source), group, name, index)


def _first_word(name: str, constant: str) -> str:
    return f"{name} {constant.split()[0]}".replace('"', "").lower().rstrip("_")


@lru_cache(maxsize=1 << 14)
def _indented_node(node: str, indentation: int, concept: tuple[str, str, int] | None) -> Fact:
    if not concept:
        return Fact(f"{BOX} {indentation}", (node,), _OPERATORS, BOX)
    lemma, sense, index = concept
    name = f"{lemma}.{sense[1:-1]}"
    return Fact(f"{name.lower()} {indentation}", (node,), _CONCEPTS, name, index)
