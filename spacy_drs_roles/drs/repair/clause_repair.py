"""Repairing clause notation: first each clause, then the referents, and then the boxes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise
from operator import attrgetter

from ..digraphs import Arc, components, disjoint_cycles
from ..formats.clauses import VARIABLE, clause_kind
from ..formats.sbn import opens_node
from ..graph import is_link
from ..inverses import turned
from ..model import Clause, Drs, Kind, Link, ProblemKind, Span, is_constant
from ..referee import Boxes, assumed_release
from ..signature import NESTING, Release, clause_types
from ..validation import problems
from ..writing import write_clauses
from .advice import Advisor
from .fixes import Fix, Repaired
from .loops import repetitions
from .respelling import nearest_name

_SENSE = re.compile(r'"?([nvar])\.?(\d{1,2})?"?')
_SYNSET = re.compile(r"(.+)\.([nvar]\.\d\d)")
_BEFORE_3 = {"NEGATION": "NOT", "POSSIBILITY": "POS", "NECESSITY": "NEC"}
_LOSS = {"PRESUPPOSITION": 1.5}  # in clauses moved; any other relation is worth three
_ROUNDS = 12
_CANDIDATES = 50  # the referents nearest to a dangling role


def repair_clauses(drs: Drs, release: Release | None, advisor: Advisor) -> Repaired:
    return _Mender(drs, release, advisor).run()


class _Mender:
    """The clauses are changed in their places. A dropped one becomes None."""

    def __init__(self, drs: Drs, release: Release | None, advisor: Advisor) -> None:
        self.drs, self.advisor = drs, advisor
        self.given_release, self.release = release, release or assumed_release(drs)
        self.clauses: list[Clause | None] = list(drs.clauses)
        self.notes: dict[int, tuple[ProblemKind, str]] = {}
        self.variables = {field for clause in drs.clauses for field in (clause.box, *clause.args)}
        self._numbers = count(1)

    def run(self) -> Repaired:
        self._drop_loop()
        for _ in range(_ROUNDS):
            # Without its segments, a DRS is no longer judged as one of 2.2.0.
            self.release = self.given_release or assumed_release(self._model())
            self._mend_clauses()
            self._part_boxes_from_referents()
            self._bind_referents()
            if not (found := problems(self._model(), self.given_release)) or not any(self.clauses):
                break
            if found[0].kind is ProblemKind.CYCLE:
                self._break_loops()
            elif self.release is Release.V2_2:
                self._mend_segments()
            else:
                self._connect_boxes()
        else:
            self._flatten()
        strays = [fault.span for fault in self.drs.faults]
        return Repaired(write_clauses(self.drs, self._model().clauses, strays), self._fixes())

    def _each(self) -> Iterator[tuple[int, Clause]]:
        return iter([(number, clause) for number, clause in enumerate(self.clauses) if clause])

    def _model(self) -> Drs:
        clauses = sorted(filter(None, self.clauses), key=attrgetter("span"))
        return self.drs._replace(clauses=tuple(clauses), faults=())

    def _boxes(self) -> Boxes:
        return Boxes(self._model(), self.release)

    def _set(self, number: int, clause: Clause | None, kind: ProblemKind, reason: str) -> None:
        self.clauses[number] = clause
        self.notes[number] = self.notes.get(number, (kind,))[0], reason

    def _add(self, neighbour: Clause, fields: tuple[str, ...], kind: ProblemKind, why: str) -> None:
        start = neighbour.span[0]
        self.clauses.append(None)
        self._set(
            len(self.clauses) - 1,
            _with(neighbour, *fields)._replace(span=(start, start)),
            kind,
            why,
        )

    def _fixes(self) -> tuple[Fix, ...]:
        def fix(kind: ProblemKind, line: int, span: Span, after: str, reason: str) -> Fix:
            return Fix(kind, line, span, self.drs.source[slice(*span)], after, reason)

        fixes = [
            fix(ProblemKind.CUT_OFF, f.line, f.span, "", "it is cut short") for f in self.drs.faults
        ]
        for number, (kind, reason) in self.notes.items():
            new = self.clauses[number]
            old = self.drs.clauses[number] if number < len(self.drs.clauses) else None
            if (place := old or new) and old != new:
                after = " ".join((new.box, new.name, *new.args)) if new else ""
                fixes.append(fix(kind, place.line, place.span, after, reason))
        return tuple(sorted(fixes, key=attrgetter("span")))

    def _drop_loop(self) -> None:
        """Only a loop that runs to the end is one for sure, since the order of clauses is free."""
        units = [(c.name, *filter(is_constant, c.args)) for c in self.drs.clauses]
        for loop in repetitions(units):
            kinds = {self.drs.clauses[number].kind for number in loop}
            if loop.stop >= len(units) - 1 and Kind.CONCEPT in kinds:
                for number in loop:
                    self._set(number, None, ProblemKind.REPETITION, "it repeats the clauses before")

    def _mend_clauses(self) -> None:
        causes = {problem.span: problem for problem in self._boxes().malformed}
        for number, clause in self._each():
            if opens_node(clause.box):
                self._set(number, None, ProblemKind.STRAY, f"{clause.box} is no box")
            elif problem := causes.get(clause.span):
                self._set(number, self._respelt(clause), problem.kind, problem.cause)
        causes = {problem.span: problem for problem in self._boxes().malformed}
        for number, clause in self._each():
            if clause.span in causes:
                self.clauses[number] = None

    def _respelt(self, clause: Clause) -> Clause | None:
        box, name, args = clause.box, clause.name, clause.args
        types = clause_types(self.release)
        if len(args) == 1 and (synset := _SYNSET.fullmatch(name)):
            return _with(clause, box, synset[1], f'"{synset[2]}"', args[0])
        if name not in types and len(args) > 1 and (sense := _SENSE.fullmatch(args[0])):
            return _with(clause, box, name, f'"{sense[1]}.{int(sense[2] or 1):02}"', args[1])
        if name not in types and len(args) == 2:
            link = turned(Link(name, *args))
            name, args = (link.name, link[1:]) if link.name in types else (name, args)
        if name not in types:
            name = _BEFORE_3.get(name) or nearest_name(name, frozenset(types)) or ""
        if name not in types:
            return None
        if len(args) > 1 and (types[name][-1] == "c" or '"' in "".join(args[1:])):
            words = [word for arg in args[1:] if (word := arg.replace('"', ""))]
            is_whole = len(args) > 2 and args[1].count('"') == 2 and '"' not in args[-1]
            args = args[0], f'"{"~".join(words[:1] if is_whole else words)}"'
        return _with(clause, box, name, *args[: len(types[name]) - 1])

    def _places(self, clause: Clause) -> str:
        """Whether each of its box and arguments is a box (b), or something else."""
        return "bct" if clause.kind is Kind.CONCEPT else clause_types(self.release)[clause.name]

    def _part_boxes_from_referents(self) -> None:
        boxes = self._boxes()
        described = {c.args[-1] for _, c in self._each() if c.kind in (Kind.REF, Kind.CONCEPT)}
        fresh = {name: self._fresh_box() for name in boxes.firsts if name in described}
        for number, clause in self._each():
            fields = list(zip((clause.box, *clause.args), self._places(clause), strict=True))
            if any(t != "b" and f in boxes.firsts and f not in fresh for f, t in fields):
                self._set(number, None, ProblemKind.VARIABLE, "it takes a box for a referent")
            elif any(t == "b" and f in fresh for f, t in fields):
                box, *args = [fresh.get(f, f) if t == "b" else f for f, t in fields]
                new = _with(clause, box, clause.name, *args)
                self._set(number, new, ProblemKind.VARIABLE, "a referent has this box's name")

    def _fresh_box(self) -> str:
        return next(name for n in self._numbers if (name := f"b{n}") not in self.variables)

    def _bind_referents(self) -> None:
        boxes = self._boxes()
        unbound = {referent for referent, _ in boxes.uses} - boxes.homes.keys()
        if not unbound:
            return
        self.advisor.study(self._model().clauses)
        concepts = {c.args[1]: c for _, c in self._each() if c.kind is Kind.CONCEPT}
        order = {name: number for number, name in enumerate(concepts)}
        names = list(concepts)
        for number, clause in self._each():
            if not is_link(clause) or clause.args[1] not in unbound or clause.args[1] in concepts:
                continue
            source, target = clause.args
            if not VARIABLE.fullmatch(target):
                new = _with(clause, clause.box, clause.name, source, f'"{target}"')
                self._set(number, new, ProblemKind.NAME, "a constant stands in quotation marks")
                continue
            first = max(0, order.get(source, 0) - _CANDIDATES // 2)
            support, filler = max(
                (
                    (self.advisor.support(clause.name, source, other) or 0, other)
                    for other in names[first : first + _CANDIDATES]
                ),
                default=(0, ""),
            )
            if support > 0.5:
                new = _with(clause, clause.box, clause.name, source, filler)
                self._set(number, new, ProblemKind.UNBOUND, "the text gives the role this filler")
        for (referent, _), clause in self._boxes().uses.items():
            if referent in unbound:
                unbound.remove(referent)
                home = concepts.get(referent, clause)
                reason = f"no REF introduced {referent}"
                self._add(home, (home.box, "REF", referent), ProblemKind.UNBOUND, reason)

    def _break_loops(self) -> None:
        """Move a condition down to the referent that it uses, or else drop a relation."""
        boxes = self._boxes()
        causes: dict[Arc, list[tuple[int, Clause]]] = {}
        for number, clause in self._each():
            for arc in self._subordinations(clause, boxes):
                causes.setdefault(arc, []).append((number, clause))

        def cost(arc: Arc) -> float:
            return sum(
                _LOSS.get(c.name, 3 if c.kind is Kind.RELATION else 1) for _, c in causes[arc]
            )

        for cycle in disjoint_cycles(sorted(boxes.closed_edges())):
            arcs = [arc for arc in pairwise([*cycle, cycle[0]]) if arc in causes]
            for upper, lower in sorted(arcs, key=cost)[:1]:
                for number, clause in causes[upper, lower]:
                    # One that has been changed before might go back and forth.
                    may_move = clause.kind is not Kind.RELATION and number not in self.notes
                    new = clause._replace(box=upper) if may_move and clause.box != upper else None
                    self._set(number, new, ProblemKind.CYCLE, "it put the boxes in a loop")

    def _subordinations(self, clause: Clause, boxes: Boxes) -> set[Arc]:
        """The pairs of an upper and a lower box that a clause makes."""
        places = zip(clause.args, self._places(clause)[1:], strict=True)
        inner = [field for field, place in places if place == "b"]
        arcs = {*((clause.box, box) for box in inner), *pairwise(inner)}
        for referent in clause.args:
            if clause.box not in (homes := boxes.homes.get(referent, ())):
                arcs.update((home, clause.box) for home in homes)
        return arcs

    def _connect_boxes(self) -> None:
        """A part with an event continues the main one. Any other is presupposed."""
        boxes = self._boxes()
        sizes = Counter(clause.box for _, clause in self._each())
        events = {c.box for _, c in self._each() if c.kind is Kind.CONCEPT and c.args[0][1] == "v"}
        parts = components(boxes.firsts, boxes.edges)
        heads = [max(part, key=lambda box: (box in events, sizes[box])) for part in parts]
        main = next((box for box in heads if box in events), heads[0])
        for box in heads:
            if box != main:
                fields = (
                    (main, "CONTINUATION", box) if box in events else (box, "PRESUPPOSITION", main)
                )
                self._add(boxes.firsts[box], fields, ProblemKind.BOXES, f"{box} was not connected")

    def _mend_segments(self) -> None:
        """In 2.2.0, a segment needs a DRS clause and a relation, and one box is the main one."""
        relations = [
            (n, c) for n, c in self._each() if c.kind is Kind.RELATION and c.name not in NESTING
        ]
        declared = {(c.box, c.args[0]): n for n, c in relations if c.name == "DRS"}
        related = {(c.box, arg): c for _, c in relations if c.name != "DRS" for arg in c.args}
        for (box, segment), clause in related.items():
            if (box, segment) not in declared:
                self._add(clause, (box, "DRS", segment), ProblemKind.BOXES, "it was not declared")
        for number, clause in relations:
            if clause.name == "DRS" and (clause.box, clause.args[0]) not in related:
                self._set(number, None, ProblemKind.BOXES, "no relation takes the segment")
        if declared.keys() != related.keys():
            return
        boxes = self._boxes()
        settled = {inner for _, inner in boxes.nested}
        settled |= {upper for upper, lower in boxes.edges if lower not in settled}
        rivals = dict.fromkeys(box for box in boxes.firsts if box not in settled)
        for number, clause in self._each():
            if clause.box in rivals and clause.box != (main := next(iter(rivals))):
                self._set(
                    number, clause._replace(box=main), ProblemKind.BOXES, "one box is the main one"
                )

    def _flatten(self) -> None:
        """The last resort: one box holds all."""
        kept = {n: c for n, c in self._each() if "b" not in self._places(c)[1:]}
        main = Counter(clause.box for clause in kept.values()).most_common(1)
        for number, clause in self._each():
            new = clause._replace(box=main[0][0]) if number in kept else None
            if new != clause:
                self._set(number, new, ProblemKind.BOXES, "the boxes could not be put in order")


def _with(clause: Clause, box: str, name: str, *args: str) -> Clause:
    return clause._replace(kind=clause_kind(name, args[0]), box=box, name=name, args=args)
