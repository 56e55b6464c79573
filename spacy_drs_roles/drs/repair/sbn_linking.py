"""Mending the edges of SBN: unknown roles, indices that point outside, and cycles."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ..digraphs import Arc, disjoint_cycles
from ..graph import CLAUSE_ROLE, TIME, TIME_ROLE
from ..inverses import SBN_INVERSES, turned
from ..model import Kind, Link, ProblemKind
from ..signature import SBN_ROLES
from .advice import Advisor
from .plausibility import CONSTANT_ROLES, source_fit, target_fit
from .sbn_items import Item, Outline

_REACH = 6  # how far from the written place a filler is looked for
_PER_STEP = 1.0  # the fit that a filler loses with each step from there
_IF_FREE = 0.7  # what it gains if no role takes it yet
_PER_SUPPORT = 3.0  # what the labeller's certainty adds
_IF_OPPOSITE = 2.0  # what it loses if it lies the other way
_IF_GIVEN, _IN_CYCLE = 0.5, 1.0  # what it must have to give a role twice, or to undo a cycle
_MISFIT = -1.5  # from this fit down, a concept is of the wrong sort for a role
_CYCLE_ROUNDS = 12
_SYMMETRIC = ("EQU", "NEQ")


class Linker:
    def __init__(self, outline: Outline, advisor: Advisor, may_add: bool) -> None:
        self.outline, self.advisor, self.may_add = outline, advisor, may_add
        self.concepts = outline.concepts
        self.added: list[Item] = []
        self.pairs: set[frozenset[int]] = set()  # the concepts that have an edge
        self.taken: Counter[int] = Counter()  # how many roles each concept fills
        self.given: Counter[tuple[int, str]] = Counter()  # each concept's sound roles
        self.moved: set[Item] = set()  # turned or redirected once, so that a cycle now drops it
        self.missing: dict[int, int] = {}  # a written place outside > the concept put there
        for source, link in outline.links():
            if (target := self._target(source, link)) is not None:
                self._count(source, link, target)

    def run(self, last: Item) -> list[Item]:
        """Change the items in place, and give the new ones. `last` ends the DRS."""
        outside = []
        for source, link in list(self.outline.links()):
            if link.kind is Kind.ROLE and link.name not in SBN_ROLES:
                self._rename(source, link)
            elif link.points_at_box:
                self._find_box(link)
            elif not link.argument or link.steps is not None and self._target(source, link) is None:
                outside.append((source, link))
        self._recount({source for source, _ in outside})
        is_cut = last.fault in (ProblemKind.CUT_OFF, ProblemKind.REPETITION)
        unfilled = [role for role in outside if not self._find_concept(*role, is_cut)]
        self._break_cycles()
        for source, link in sorted(unfilled, key=_outwards):
            self._add_filler(source, link, last)
        return self.added

    def _target(self, source: int, link: Item) -> int | None:
        if link.steps is None or link.points_at_box:
            return None
        return source + link.steps if 0 <= source + link.steps < len(self.concepts) else None

    def _recount(self, sources: set[int]) -> None:
        """Where one index of a concept is miscounted, so are its others that take a wrong sort."""
        misfits = []
        for source, link in self.outline.links():
            target = self._target(source, link) if source in sources else None
            if target is not None and link.kind is Kind.ROLE and link.name != CLAUSE_ROLE:
                first, second = self.concepts[source].name, self.concepts[target].name
                if target_fit(link.kind, link.name, first, second) <= _MISFIT:
                    misfits.append((source, link, target))
                    self.pairs.discard(frozenset((source, target)))
                    self.taken[target] -= link.name not in SBN_INVERSES
                    self.given[source, link.name] -= 1
        for source, link, target in misfits:
            if not self._redirect(source, link):
                if frozenset((source, target)) in self.pairs or self.given[source, link.name]:
                    link.drop(ProblemKind.INDEX, "it is miscounted, and no concept suits it")
                else:
                    self._count(source, link, target)

    def _find_concept(self, source: int, link: Item, is_cut: bool) -> bool:
        """Give a role one of the DRS's concepts, unless its own is evidently missing."""
        is_at_end = link.steps > 0 if link.steps else source == len(self.concepts) - 1
        return not (is_cut and is_at_end) and self._redirect(source, link)

    def _count(self, source: int, link: Item, target: int) -> None:
        self.pairs.add(frozenset((source, target)))
        self.taken[target] += link.name not in SBN_INVERSES
        self.given[source, link.name] += 1

    def _rename(self, source: int, link: Item) -> None:
        target = self._target(source, link)
        if target is not None and turned(Link(link.name, "", "")).name in SBN_ROLES:
            self._turn(source, link, target, ProblemKind.UNKNOWN_ROLE)
        elif (
            target is not None
            and (label := self.advisor.role(f"x{source}", f"x{target}")) in SBN_ROLES
        ):
            link.name = label
        else:
            link.is_dropped = True

    def _find_box(self, link: Item) -> None:
        """A role can take only a box that does not hold its own concept."""
        box, boxes = self.outline.box[link], len(self.outline.relations)
        if not 0 <= box + (link.steps or 0) <= boxes:
            self._to_next_box(link, ProblemKind.INDEX, "there is no such box")

    def _to_next_box(self, link: Item, fault: ProblemKind, reason: str) -> None:
        box = self.outline.box[link]
        if box < len(self.outline.relations) and link.argument != ">1":
            link.argument = ">1"
            link.note(fault, reason)
        else:
            link.drop(fault, reason)

    def _score(self, source: int, link: Item, target: int) -> float:
        first, second = self.concepts[source].name, self.concepts[target].name
        support = self.advisor.support(link.name, f"x{source}", f"x{target}")
        advice = 0 if support is None else _PER_SUPPORT * (support - 0.2)
        return target_fit(link.kind, link.name, first, second) + advice

    def _redirect(self, source: int, link: Item, fault: ProblemKind = ProblemKind.INDEX) -> bool:
        """Point a role at the concept that suits it best, near the place that its index gives."""
        steps = link.steps or 0
        lacks_constant = not steps and (link.kind is Kind.OPERATOR or link.name in CONSTANT_ROLES)
        if link.name == CLAUSE_ROLE or lacks_constant:
            return False
        place = min(max(source + steps, 0), len(self.concepts) - 1)
        options = []
        near = {*range(place - _REACH, place + _REACH + 1), *range(source - 3, source + 4)}
        for target in near:
            if not 0 <= target < len(self.concepts) or target == source:
                continue
            if frozenset((source, target)) in self.pairs:
                continue
            score = self._score(source, link, target) + _IF_FREE * (not self.taken[target])
            score -= _PER_STEP * min(abs(target - place), 3)
            score -= _IF_OPPOSITE * (steps * (target - source) < 0)
            options.append((score, -abs(target - place), target))
        needed = _IF_GIVEN * self.given[source, link.name]
        needed += _IN_CYCLE * (fault is ProblemKind.CYCLE)
        score, _, target = max(options, default=(0, 0, 0))
        if score <= needed:
            return False
        link.argument = f"{target - source:+}"
        link.note(fault, f"{self.concepts[target].name} suits it best")
        self._count(source, link, target)
        return True

    def _add_filler(self, source: int, link: Item, last: Item) -> None:
        """A role that points past an end of the DRS shows that a concept is missing there."""
        place = source + (link.steps or 0)
        fault = ProblemKind.CUT_OFF if place > source and last.fault else ProblemKind.INDEX
        is_lacking = self.may_add and link.steps and place not in self.missing
        if is_lacking and (concept := self._filler(source, link)):
            name, _, rest = concept.partition(" ")
            if place > source:
                self.missing[place] = len(self.concepts) + sum(p > 0 for p in self.missing)
                at, line = last.span[1], last.line
            else:
                self.missing[place] = -1 - len(self.missing)
                at, line = self.concepts[0].span[0], self.concepts[0].line
            new = Item(Kind.CONCEPT, name, rest, (at, at), line)
            self.added.insert(len(self.added) * (place > source), new)
            new.note(fault, f"{link.name} lacks its concept")
        target = self.missing.get(place)
        if target is None or frozenset((source, target)) in self.pairs:
            link.drop(fault, link.reason or "it points outside the DRS, and no concept suits it")
            return
        self.pairs.add(frozenset((source, target)))
        if target != place:
            link.argument = f"{target - source:+}"
            link.note(fault, "its concept is the new one")

    def _filler(self, source: int, link: Item) -> str | None:
        if link.name == TIME_ROLE:
            return None if self.given[source, TIME_ROLE] else TIME
        if link.name == CLAUSE_ROLE:
            return None
        return self.advisor.filler(link.name, f"x{source}")

    def _turn(self, source: int, link: Item, target: int, fault: ProblemKind) -> None:
        """Write a role from its other end."""
        name = link.name if link.name in _SYMMETRIC else turned(Link(link.name, "", "")).name
        owner = self.concepts[target]
        end = max(item.span[1] for item in (owner, *owner.links[-1:]) if item.line == owner.line)
        new = Item(link.kind, name, f"{source - target:+}", (end, end), owner.line)
        link.drop(fault, "it is written from its other end")
        self.added.append(new.note(fault, link.reason))
        owner.links.append(new)
        self.outline.box[new] = self.outline.box[owner]
        self.moved.add(new)

    def _arcs(self) -> Iterator[tuple[Arc, tuple[int, Item] | None]]:
        """Each edge as written, with its role and that role's concept if it has one."""
        boxes = self.outline.box
        for box, relation in enumerate(self.outline.relations, 1):
            if relation.steps:
                yield (f"b{max(0, box + relation.steps)}", f"b{box}"), None
        for number, concept in enumerate(self.concepts):
            yield (f"b{boxes[concept]}", f"x{number}"), None
        for source, link in self.outline.links():
            if link.points_at_box:
                yield (f"x{source}", f"b{boxes[link] + (link.steps or 0)}"), (source, link)
            elif (target := self._target(source, link)) is not None:
                yield (f"x{source}", f"x{target}"), (source, link)

    def _break_cycles(self) -> None:
        for _ in range(_CYCLE_ROUNDS):
            arcs = dict(self._arcs())
            cycles = list(disjoint_cycles(arcs))
            if not cycles:
                return
            for cycle in cycles:
                self._break([role for arc in pairwise([*cycle, cycle[0]]) if (role := arcs[arc])])
        if any(disjoint_cycles(dict(self._arcs()))):
            # Every other edge points ahead, so that no cycle is left.
            for _, link in self.outline.links():
                if link.steps is not None and link.steps <= 0 and link.argument[0] in "-+<>":
                    link.drop(ProblemKind.CYCLE, "the edges make too many cycles")

    def _break(self, cycle: list[tuple[int, Item]]) -> None:
        fault, reason = ProblemKind.CYCLE, "it closes a cycle"
        edges = []
        for source, link in cycle:
            if (target := self._target(source, link)) is not None:
                fit = source_fit(link.name, self.concepts[source].name)
                fit += self._score(source, link, target)
                # Of two that fit alike, the longer reach is the likelier miscount.
                edges.append((fit - 0.1 * abs(target - source + 0.1), source, target, link))
            elif (link.steps or 0) <= 0:
                return self._to_next_box(link, fault, reason)
        if not edges:
            cycle[0][1].drop(fault, reason)
            return None
        edges.sort(key=lambda edge: edge[:3])
        if len(cycle) > 2 and edges[0][0] > 0:
            for _, source, target, link in edges:
                if link not in self.moved and _can_turn(link.name):
                    return self._turn(source, link, target, fault)
        _, source, _, link = edges[0]
        if link in self.moved or not self._redirect(source, link, fault):
            link.drop(fault, reason)
        self.moved.add(link)
        return None


def _outwards(role: tuple[int, Item]) -> tuple[bool, int]:
    """The places before the DRS, and then those after it, each from the nearest on."""
    place = role[0] + (role[1].steps or 0)
    return place >= 0, abs(place)


def _can_turn(name: str) -> bool:
    return name in _SYMMETRIC or not SBN_INVERSES.isdisjoint(
        (name, turned(Link(name, "", "")).name)
    )
