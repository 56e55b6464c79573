"""Whether a DRS is well-formed, by the judgement of the field's scorers."""

from operator import attrgetter

from .graphs import Edge, find_cycle
from .model import Clause, Drs, Kind, Notation, Problem
from .referee import clause_problems
from .signature import SBN_ROLES, Release


def problems(drs: Drs, release: Release | None = None) -> list[Problem]:
    """Why the DRS is ill-formed, by line; nothing if it is well-formed.

    Clauses get Referee's checks, and SBN those of the PMB's evaluator. Without a release, the
    names of every release are accepted. A parser's dummy is well-formed: see `Drs.is_dummy`.
    """
    if not drs.clauses:
        return list(drs.faults) or [Problem(drs.line, "the DRS is empty")]
    found = _sbn_problems(drs) if drs.notation is Notation.SBN else clause_problems(drs, release)
    return sorted([*drs.faults, *found], key=attrgetter("line"))


def sbn_edges(drs: Drs) -> list[Edge]:
    """The edges between boxes and concepts, as written."""
    return [
        (args[0], args[1]) if kind is Kind.ROLE or kind is Kind.OPERATOR else (box, args[-1])
        for kind, box, _, args, _, _, _ in drs.clauses
        if args and args[-1][0] != '"'
    ]


def _sbn_problems(drs: Drs) -> list[Problem]:
    nodes: dict[str, Clause | None] = {"b0": None}
    pointers = []
    found = []
    for clause in drs.clauses:
        kind, box, name, args, _, line, _ = clause
        if kind is Kind.CONCEPT:
            nodes[args[1]] = clause
        elif kind is Kind.RELATION:
            nodes[args[0] if args else box] = clause
            pointers.append((box, clause))
        elif name not in SBN_ROLES and kind is Kind.ROLE:
            found.append(Problem(line, f"{name} is no role, operator or relation of SBN"))
        elif args[1][0] != '"':
            pointers.append((args[1], clause))
    # After a fault, the concepts may be miscounted.
    if drs.faults:
        return found
    found += [
        Problem(clause.line, f"'{drs.source[slice(*clause.span)]}' points outside the DRS")
        for target, clause in pointers
        if target not in nodes
    ]
    if found or not (cycle := find_cycle(sbn_edges(drs))):
        return found
    steps = [(node, nodes[node]) for node in [*cycle, cycle[0]]]
    names = [c.name if c and c.kind is Kind.CONCEPT else node for node, c in steps]
    line = max(step.line for _, step in steps if step)
    return [Problem(line, f"the edges make a cycle: {' > '.join(names)}")]
