"""The checks of Referee, the PMB's judge of clause notation."""

import re
from functools import lru_cache

from ..errors import InputError
from .digraphs import Arc, find_cycle, reachable, successors, topological_order
from .model import Clause, Drs, Kind, Problem, ProblemKind, is_constant
from .signature import NESTING, Release, clause_types

MAX_BOX_LINKS = 100_000
MAX_NESTING_OPERATORS = 1_000

_CONSTANT = re.compile('"[^"]+"')
_HOLDS_BOXES = frozenset({*NESTING, "DRS", "Proposition"})


# The boxes of one clause, each referent with the clause's box, and why it is malformed if it is.
_Variables = tuple[tuple[str, ...], tuple[tuple[str, str], ...], tuple[ProblemKind, str] | None]


@lru_cache(maxsize=1 << 14)  # most clauses recur to the letter
def _variables(
    is_concept: bool, box: str, name: str, args: tuple[str, ...], release: Release
) -> _Variables:
    types = "bct" if is_concept else clause_types(release).get(name)
    if types is None:
        if is_constant(args[0]) and not name[0].isupper():
            return _malformed(f'{name} needs a sense such as "n.01", not {args[0]}')
        cause = f"{name} is no role, operator or relation of PMB {release}"
        return _malformed(cause, ProblemKind.UNKNOWN_ROLE)
    if len(args) != len(types) - 1:
        return _malformed(
            f"a clause with {name} has {len(types) + 1} fields, but this has {len(args) + 2}"
        )
    boxes, uses = [], []
    for field, wanted in zip((box, *args), types, strict=True):
        if '"' in field:
            if not _CONSTANT.fullmatch(field):
                cause = f"{field} is neither a variable nor a constant in quotes"
                return _malformed(cause, ProblemKind.NAME)
            if wanted in "bx":
                return _malformed(f"{name} needs a variable in the place of {field}")
        elif wanted == "c":
            cause = f"{name} needs a constant in quotes in the place of {field}"
            return _malformed(cause, ProblemKind.NAME)
        elif wanted == "b":
            boxes.append(field)
        else:
            uses.append((field, box))
    return tuple(boxes), tuple(uses), None


def _malformed(cause: str, kind: ProblemKind = ProblemKind.ARGUMENT) -> _Variables:
    return (), (), (kind, cause)


class Boxes:
    """The boxes of a DRS, and which of them subordinate which."""

    def __init__(self, drs: Drs, release: Release | None) -> None:
        self.drs = drs
        self.release = release or assumed_release(drs)
        self.malformed: list[Problem] = []
        self.firsts: dict[str, Clause] = {}  # where each box first appears
        self.homes: dict[str, set[str]] = {}  # the boxes that introduce each referent
        self.uses: dict[tuple[str, str], Clause] = {}  # the first clause of each (referent, box)
        self.nested: set[Arc] = set()
        self.edges: set[Arc] = set()
        for clause in drs.clauses:
            kind, box, name, args = clause[:4]
            boxes, used, fault = _variables(kind is Kind.CONCEPT, box, name, args, self.release)
            if fault:
                self.malformed.append(Problem.at(clause, *fault))
                continue
            self.firsts.setdefault(box, clause)
            if kind is Kind.REF:
                self.homes.setdefault(args[0], set()).add(box)
                continue
            for use in used:
                self.uses.setdefault(use, clause)
            if len(boxes) > 1:
                self._link(clause, boxes)
        self.edges |= self.nested
        self._add_accessibility()

    def _link(self, clause: Clause, boxes: tuple[str, ...]) -> None:
        for box in boxes:
            self.firsts.setdefault(box, clause)
        if clause.name in _HOLDS_BOXES:
            self.nested.update((boxes[0], inner) for inner in boxes[1:])
            if clause.name in ("IMP", "DUP"):
                self.nested.add((boxes[1], boxes[2]))
            if len(self.nested) > MAX_NESTING_OPERATORS:
                self._refuse(f"nests more than {MAX_NESTING_OPERATORS:,} boxes")
        elif len(boxes) == 2:
            self.edges.add((boxes[0], boxes[1]))

    def _add_accessibility(self) -> None:
        """A box that introduces a referent subordinates every other box that uses it."""
        for referent, box in self.uses:
            homes = self.homes.get(referent, ())
            if box not in homes:
                for home in homes:
                    self.edges.add((home, box))
                if len(self.edges) > MAX_BOX_LINKS:
                    self._refuse(f"has more than {MAX_BOX_LINKS:,} links between boxes")

    def _refuse(self, cause: str) -> None:
        raise InputError(f"the DRS {cause}", self.drs.path, self.drs.line)

    def closed_edges(self) -> set[Arc]:
        """The edges, and those by which whatever is above a nested box is above its holder."""
        edges = set(self.edges)
        while self.nested:
            following = successors(edges)
            order = topological_order(following)
            if len(order) < len(following):
                break
            bit = {box: 1 << position for position, box in enumerate(order)}
            above = dict.fromkeys(order, 0)
            below = dict(bit)
            for box in order:
                for lower in following[box]:
                    above[lower] |= above[box] | bit[box]
            for box in reversed(order):
                for lower in following[box]:
                    below[box] |= below[lower]
            count = len(edges)
            for holder, inner in self.nested:
                missing = above[inner] & ~below[holder] & ~above[holder]
                while missing:
                    # The lowest of them brings those above it along.
                    box = order[missing.bit_length() - 1]
                    edges.add((box, holder))
                    missing &= ~(bit[box] | above[box])
            if len(edges) == count:
                break
        return edges


def clause_problems(drs: Drs, release: Release | None) -> list[Problem]:
    boxes = Boxes(drs, release)
    if boxes.malformed or drs.faults:
        return boxes.malformed
    if found := _referent_problems(boxes):
        return found
    edges = boxes.closed_edges()
    if cycle := find_cycle(edges):
        loop = " > ".join([*cycle, cycle[0]])
        last = max((boxes.firsts[box] for box in cycle), key=lambda clause: clause.span)
        cause = f"the boxes subordinate each other in a loop: {loop}"
        return [Problem.at(last, ProblemKind.CYCLE, cause)]
    if boxes.release is Release.V2_2:
        return _segment_problems(drs) or _main_box_problems(boxes, edges)
    return _connection_problems(boxes)


def assumed_release(drs: Drs) -> Release:
    """The newest signature takes whatever the older ones do, except the segments of 2.2.0."""
    has_segments = "DRS" in drs.source and any(clause.name == "DRS" for clause in drs.clauses)
    return Release.V2_2 if has_segments else Release.V4


def _referent_problems(boxes: Boxes) -> list[Problem]:
    places: dict[str, Clause] = {}
    for (referent, _), clause in boxes.uses.items():
        if referent in boxes.firsts or referent not in boxes.homes:
            places.setdefault(referent, clause)
    for referent in sorted(boxes.homes.keys() & boxes.firsts.keys()):
        places.setdefault(referent, boxes.firsts[referent])
    return [
        Problem.at(clause, ProblemKind.VARIABLE, f"{name} is used as both a box and a referent")
        if name in boxes.firsts
        else Problem.at(
            clause, ProblemKind.UNBOUND, f"the referent {name} is unbound: no REF introduces it"
        )
        for name, clause in places.items()
    ]


def _connection_problems(boxes: Boxes) -> list[Problem]:
    # Referee accepts several boxes if no two of them are linked.
    if not boxes.edges or len(boxes.firsts) == 2:
        return []
    first = next(iter(boxes.firsts))
    linked = reachable(first, boxes.edges | {(lower, upper) for upper, lower in boxes.edges})
    for box, clause in boxes.firsts.items():
        if box not in linked:
            cause = f"the box {box} is not connected with {first}"
            return [Problem.at(clause, ProblemKind.BOXES, cause)]
    return []


def _segments(clauses: tuple[Clause, ...], declared: bool) -> dict[Arc, Clause]:
    """The (box, segment) pairs that `DRS` declares, or else those that relations link."""
    return {
        (clause.box, segment): clause
        for clause in clauses
        if clause.kind is Kind.RELATION
        and clause.name not in NESTING
        and (clause.name == "DRS") == declared
        for segment in clause.args
    }


def _segment_problems(drs: Drs) -> list[Problem]:
    declared, related = _segments(drs.clauses, True), _segments(drs.clauses, False)
    return [
        Problem.at(
            clause,
            ProblemKind.BOXES,
            f"the segment {segment} of {box} needs both a DRS clause and a relation",
        )
        for (box, segment), clause in (declared | related).items()
        if ((box, segment) in declared) != ((box, segment) in related)
    ]


def _main_box_problems(boxes: Boxes, edges: set[Arc]) -> list[Problem]:
    """In 2.2.0, one of the outermost boxes must lie below all the others."""
    outermost = boxes.firsts.keys() - {inner for _, inner in boxes.nested}
    order = [box for box in topological_order(successors(edges)) if box in outermost]
    lowest = order[-1] if order else min(outermost)
    if outermost <= reachable(lowest, ((lower, upper) for upper, lower in edges)):
        return []
    cause = "there is no main box: none is below all the outer boxes"
    return [Problem.at(boxes.firsts[lowest], ProblemKind.BOXES, cause)]
