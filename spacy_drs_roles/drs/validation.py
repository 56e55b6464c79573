"""Whether a DRS is well-formed, by the judgement of the field's scorers."""

from functools import lru_cache
from operator import attrgetter

from .graphs import Edge, find_cycle
from .model import Clause, Drs, Kind, Notation, Problem
from .referee import clause_problems
from .signature import SBN_ROLES, Release

_LINE = attrgetter("line")
# Looking up an enum's member is slow enough to show in the loops below.
_CONCEPT, _RELATION, _ROLE = Kind.CONCEPT, Kind.RELATION, Kind.ROLE
_SBN = Notation.SBN
_MAX_EDGES_TO_CACHE = 16


def problems(drs: Drs, release: Release | None = None) -> list[Problem]:
    """Why the DRS is ill-formed, by line; nothing if it is well-formed.

    Clauses get Referee's checks, and SBN those of the PMB's evaluator. Without a release, the
    names of every release are accepted. A parser's dummy is well-formed: see `Drs.is_dummy`.
    """
    if not drs.clauses:
        return list(drs.faults) or [Problem(drs.line, "the DRS is empty")]
    found = _sbn_problems(drs) if drs.notation is _SBN else clause_problems(drs, release)
    return sorted([*drs.faults, *found], key=_LINE) if found or drs.faults else []


def sbn_edges(drs: Drs) -> list[Edge]:
    """The edges between boxes and concepts, as written."""
    return [
        (args[0], args[1]) if kind is not _CONCEPT and kind is not _RELATION else (box, args[-1])
        for kind, box, _, args, _, _, _ in drs.clauses
        if args and args[-1][0] != '"'
    ]


_cached_cycle = lru_cache(maxsize=1 << 12)(find_cycle)


def _has_cycle(edges: list[Edge]) -> bool:
    """A few small shapes recur. Large ones would only fill the memory."""
    return bool(
        find_cycle(edges) if len(edges) > _MAX_EDGES_TO_CACHE else _cached_cycle(tuple(edges))
    )


def _sbn_problems(drs: Drs) -> list[Problem]:
    nodes: dict[str, Clause | None] = {"b0": None}
    pointers = []
    links = []  # the edges but those from a box to its concepts
    points_at_box = False
    found = []
    for clause in drs.clauses:
        kind, args = clause.kind, clause.args
        if kind is _CONCEPT:
            nodes[args[1]] = clause
        elif kind is _RELATION:
            nodes[args[0] if args else clause.box] = clause
            pointers.append((clause.box, clause))
            links += [(clause.box, child) for child in args]
        elif kind is _ROLE and clause.name not in SBN_ROLES:
            cause = f"{clause.name} is no role, operator or relation of SBN"
            found.append(Problem(clause.line, cause))
        elif (target := args[1])[0] != '"':
            pointers.append((target, clause))
            links.append((args[0], target))
            points_at_box = points_at_box or target[0] == "b"
    # After a fault, the concepts may be miscounted.
    if drs.faults:
        return found
    for target, clause in pointers:
        if target not in nodes:
            cause = f"'{drs.source[slice(*clause.span)]}' points outside the DRS"
            found.append(Problem(clause.line, cause))
    # A cycle that goes from a box to a concept needs a role to lead back to a box.
    may_have_cycle = not found and (points_at_box or _has_cycle(links))
    if not may_have_cycle or not (cycle := find_cycle(sbn_edges(drs))):
        return found
    steps = [(node, nodes[node]) for node in [*cycle, cycle[0]]]
    names = [c.name if c and c.kind is Kind.CONCEPT else node for node, c in steps]
    line = max(step.line for _, step in steps if step)
    return [Problem(line, f"the edges make a cycle: {' > '.join(names)}")]
