"""The checks of Referee, the PMB's judge of clause notation."""

import re
from functools import lru_cache

from ..errors import InputError
from .graphs import Edge, find_cycle, reachable, successors, topological_order
from .model import Clause, Drs, Kind, Problem, is_constant
from .signature import NESTING, Release, clause_types

MAX_BOX_LINKS = 100_000
MAX_NESTING_OPERATORS = 1_000

_CONSTANT = re.compile('"[^"]+"')
_HOLDS_BOXES = frozenset({*NESTING, "DRS", "Proposition"})


# The boxes of one clause, each referent with the clause's box, and why it is malformed if it is.
_Variables = tuple[tuple[str, ...], tuple[tuple[str, str], ...], str | None]


@lru_cache(maxsize=1 << 14)
def _variables(
    is_concept: bool, box: str, name: str, args: tuple[str, ...], release: Release
) -> _Variables:
    types = "bct" if is_concept else clause_types(release).get(name)
    if types is None:
        if is_constant(args[0]) and not name[0].isupper():
            return (), (), f'{name} needs a sense such as "n.01", not {args[0]}'
        return (), (), f"{name} is no role, operator or relation of PMB {release}"
    if len(args) != len(types) - 1:
        fault = f"a clause with {name} has {len(types) + 1} fields, but this has {len(args) + 2}"
        return (), (), fault
    boxes, uses = [], []
    for field, wanted in zip((box, *args), types):  # noqa: B905 (`strict` is slow)
        if '"' in field:
            if not _CONSTANT.fullmatch(field):
                return (), (), f"{field} is neither a variable nor a constant in quotes"
            if wanted in "bx":
                return (), (), f"{name} needs a variable in the place of {field}"
        elif wanted == "c":
            return (), (), f"{name} needs a constant in quotes in the place of {field}"
        elif wanted == "b":
            boxes.append(field)
        else:
            uses.append((field, box))
    return tuple(boxes), tuple(uses), None


class Boxes:
    """The boxes of a DRS, and which of them subordinate which."""

    def __init__(self, drs: Drs, release: Release | None) -> None:
        self.drs = drs
        self.release = release or _assumed_release(drs)
        self.malformed: list[Problem] = []
        self.lines: dict[str, int] = {}  # where each box first appears
        self.homes: dict[str, set[str]] = {}  # the boxes that introduce each referent
        self.uses: dict[tuple[str, str], int] = {}  # the first line of each (referent, box)
        self.nested: set[Edge] = set()
        self.edges: set[Edge] = set()
        concept, ref = Kind.CONCEPT, Kind.REF
        lines, uses, release = self.lines, self.uses, self.release
        for kind, box, name, args, _, line, _ in drs.clauses:
            boxes, used, fault = _variables(kind is concept, box, name, args, release)
            if fault:
                self.malformed.append(Problem(line, fault))
                continue
            if box not in lines:
                lines[box] = line
            if kind is ref:
                self.homes.setdefault(args[0], set()).add(box)
                continue
            for use in used:
                if use not in uses:
                    uses[use] = line
            if len(boxes) > 1:
                self._link(name, boxes, line)
        self.edges |= self.nested
        self._add_accessibility()

    def _link(self, name: str, boxes: tuple[str, ...], line: int) -> None:
        for box in boxes:
            self.lines.setdefault(box, line)
        if name in _HOLDS_BOXES:
            self.nested.update((boxes[0], inner) for inner in boxes[1:])
            if name in ("IMP", "DUP"):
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

    def closed_edges(self) -> set[Edge]:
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
        line = max(boxes.lines[box] for box in cycle)
        return [Problem(line, f"the boxes subordinate each other in a loop: {loop}")]
    if boxes.release is Release.V2_2:
        return _segment_problems(drs) or _main_box_problems(boxes, edges)
    return _connection_problems(boxes)


def _assumed_release(drs: Drs) -> Release:
    """The newest signature takes whatever the older ones do, except the segments of 2.2.0."""
    has_segments = "DRS" in drs.source and any(clause.name == "DRS" for clause in drs.clauses)
    return Release.V2_2 if has_segments else Release.V4


def _referent_problems(boxes: Boxes) -> list[Problem]:
    causes: dict[str, int] = {}
    for (referent, _), line in boxes.uses.items():
        if referent in boxes.lines:
            causes.setdefault(f"{referent} is used as both a box and a referent", line)
        elif referent not in boxes.homes:
            causes.setdefault(f"the referent {referent} is unbound: no REF introduces it", line)
    for referent in sorted(boxes.homes.keys() & boxes.lines.keys()):
        causes.setdefault(f"{referent} is used as both a box and a referent", boxes.lines[referent])
    return [Problem(line, cause) for cause, line in causes.items()]


def _connection_problems(boxes: Boxes) -> list[Problem]:
    # Referee accepts several boxes if no two of them are linked.
    if not boxes.edges or len(boxes.lines) == 2:
        return []
    first = next(iter(boxes.lines))
    linked = reachable(first, boxes.edges | {(lower, upper) for upper, lower in boxes.edges})
    for box, line in boxes.lines.items():
        if box not in linked:
            return [Problem(line, f"the box {box} is not connected with {first}")]
    return []


def _segments(clauses: tuple[Clause, ...], declared: bool) -> dict[Edge, int]:
    """The (box, segment) pairs that `DRS` declares, or else those that relations link."""
    return {
        (clause.box, segment): clause.line
        for clause in clauses
        if clause.kind is Kind.RELATION
        and clause.name not in NESTING
        and (clause.name == "DRS") == declared
        for segment in clause.args
    }


def _segment_problems(drs: Drs) -> list[Problem]:
    declared, related = _segments(drs.clauses, True), _segments(drs.clauses, False)
    return [
        Problem(line, f"the segment {segment} of {box} needs both a DRS clause and a relation")
        for (box, segment), line in (declared | related).items()
        if ((box, segment) in declared) != ((box, segment) in related)
    ]


def _main_box_problems(boxes: Boxes, edges: set[Edge]) -> list[Problem]:
    """In 2.2.0, one of the outermost boxes must lie below all the others."""
    outermost = boxes.lines.keys() - {inner for _, inner in boxes.nested}
    order = [box for box in topological_order(successors(edges)) if box in outermost]
    lowest = order[-1] if order else min(outermost)
    if outermost <= reachable(lowest, ((lower, upper) for upper, lower in edges)):
        return []
    return [Problem(boxes.lines[lowest], "there is no main box: none is below all the outer boxes")]
