"""Whether a DRS is well-formed, by the judgement of the field's scorers."""

from .graphs import Edge, find_cycle
from .model import Drs, Kind, Notation, Problem, is_constant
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
    return sorted([*drs.faults, *found], key=lambda problem: problem.line)


def sbn_edges(drs: Drs) -> list[Edge]:
    """The edges between boxes and concepts, as written."""
    return [
        (args[0], args[1]) if kind is Kind.ROLE or kind is Kind.OPERATOR else (box, args[-1])
        for kind, box, _, args, _, _, _ in drs.clauses
        if args and not is_constant(args[-1])
    ]


def _sbn_problems(drs: Drs) -> list[Problem]:
    nodes = {"b0": None} | {
        clause.args[-1] if clause.args else clause.box: clause
        for clause in drs.clauses
        if clause.kind is Kind.CONCEPT or clause.kind is Kind.RELATION
    }
    found = []
    for kind, box, name, args, _, line, (start, end) in drs.clauses:
        if kind is Kind.CONCEPT:
            continue
        if kind is Kind.ROLE and name not in SBN_ROLES:
            found.append(Problem(line, f"{name} is no role, operator or relation of SBN"))
            continue
        target = box if kind is Kind.RELATION else args[1]
        # After a fault, the concepts may be miscounted.
        if target not in nodes and not is_constant(target) and not drs.faults:
            found.append(Problem(line, f"'{drs.source[start:end]}' points outside the DRS"))
    if not found and not drs.faults and (cycle := find_cycle(sbn_edges(drs))):
        steps = [(node, nodes[node]) for node in [*cycle, cycle[0]]]
        names = [c.name if c and c.kind is Kind.CONCEPT else node for node, c in steps]
        line = max(clause.line for _, clause in steps if clause)
        found.append(Problem(line, f"the edges make a cycle: {' > '.join(names)}"))
    return found
