"""Whether a DRS is well-formed, by the judgement of the field's scorers."""

from collections.abc import Iterable
from operator import attrgetter

from .digraphs import Arc, find_cycle
from .model import Clause, Drs, Kind, Notation, Problem, ProblemKind, is_constant
from .referee import clause_problems
from .signature import SBN_ROLES, Release

_NODES = (Kind.CONCEPT, Kind.RELATION)


def problems(drs: Drs, release: Release | None = None) -> list[Problem]:
    """Why the DRS is ill-formed, by line; nothing if it is well-formed.

    Clauses get Referee's checks, and SBN those of the PMB's evaluator. Without a release, the
    names of every release are accepted. A parser's dummy is well-formed: see `Drs.is_dummy`.
    """
    if not drs.clauses:
        return list(drs.faults) or [Problem(drs.line, "the DRS is empty", ProblemKind.EMPTY)]
    found = _sbn_problems(drs) if drs.notation is Notation.SBN else clause_problems(drs, release)
    return sorted([*drs.faults, *found], key=attrgetter("line"))


def sbn_arcs(clauses: Iterable[Clause]) -> list[Arc]:
    """The edges between boxes and concepts, as written."""
    return [
        (clause.box if clause.kind in _NODES else clause.args[0], clause.args[-1])
        for clause in clauses
        if clause.args and not is_constant(clause.args[-1])
    ]


def _sbn_problems(drs: Drs) -> list[Problem]:
    nodes: dict[str, Clause | None] = {"b0": None}
    pointers = []
    links = []  # the edges but those from a box to its concepts
    found = []
    concept, relation = _NODES
    for clause in drs.clauses:
        kind, args = clause.kind, clause.args
        if kind is concept:
            nodes[args[1]] = clause
        elif kind is relation:
            nodes[args[0] if args else clause.box] = clause
            pointers.append((clause.box, clause))
            links += [(clause.box, child) for child in args]
        elif clause.name not in SBN_ROLES and kind is Kind.ROLE:
            cause = f"{clause.name} is no role, operator or relation of SBN"
            found.append(Problem.at(clause, ProblemKind.UNKNOWN_ROLE, cause))
        elif not is_constant(args[1]):
            pointers.append((args[1], clause))
            links.append((args[0], args[1]))
    # After a fault, the concepts may be miscounted.
    if drs.faults:
        return found
    for target, clause in pointers:
        if target not in nodes:
            cause = f"'{drs.source[slice(*clause.span)]}' points outside the DRS"
            found.append(Problem.at(clause, ProblemKind.INDEX, cause))
    # A cycle that goes from a box to a concept needs a role to lead back to a box.
    leads_back = any(source[0] == "x" != target[0] for source, target in links)
    if found or not (cycle := find_cycle(sbn_arcs(drs.clauses) if leads_back else links)):
        return found
    steps = [(node, nodes[node]) for node in [*cycle, cycle[0]]]
    names = [c.name if c and c.kind is Kind.CONCEPT else node for node, c in steps]
    last = max((step for _, step in steps if step), key=attrgetter("span"))
    return [Problem.at(last, ProblemKind.CYCLE, f"the edges make a cycle: {' > '.join(names)}")]
