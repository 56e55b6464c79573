"""Broken SBN as a list of concepts, roles and relations that can be changed in place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..formats.sbn import INDEX, split_concept
from ..model import Anchor, Clause, Drs, Kind, ProblemKind, Span, unquote
from ..writing import Splice, removal, rewrite
from .fixes import Fix, Repaired

UNKNOWN_CONCEPT = "entity.n.01"


@dataclass(eq=False, slots=True)
class Item:
    """A concept, or a name with its argument, as it will be written. A lost space is a REF."""

    kind: Kind
    name: str
    argument: str
    span: Span
    line: int
    anchors: tuple[Anchor, ...] = ()
    fault: ProblemKind | None = None  # why it was changed
    reason: str = ""
    is_dropped: bool = False
    # If set, it may be no concept: the fit that the indices must gain by counting it.
    doubt: float | None = None
    stub: str | None = None  # all that there is of its word or name; the text may have the rest
    links: list[Item] = field(default_factory=list)  # a concept's roles and operators

    @property
    def text(self) -> str:
        return "" if self.is_dropped else f"{self.name} {self.argument}".rstrip()

    @property
    def steps(self) -> int | None:
        """How far its index points, if it has one."""
        index = INDEX.match(self.argument)
        return int(index[2]) * (-1 if index[1] in "-<" else 1) if index else None

    @property
    def points_at_box(self) -> bool:
        return self.argument[:1] in ("<", ">") and self.steps is not None

    def note(self, fault: ProblemKind, reason: str) -> Item:
        self.fault, self.reason = self.fault or fault, reason
        return self

    def drop(self, fault: ProblemKind, reason: str) -> Item:
        self.is_dropped = True
        return self.note(fault, reason)


class Outline:
    """The concepts and boxes of the items, numbered as SBN's indices count them."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.concepts: list[Item] = []
        self.relations: list[Item] = []  # the first opens box 1
        self.box: dict[Item, int] = {}
        for item in items:
            if item.is_dropped:
                continue
            if item.kind is Kind.RELATION:
                self.relations.append(item)
            elif item.kind is Kind.CONCEPT:
                self.concepts.append(item)
                item.links = []
            elif self.concepts:
                self.concepts[-1].links.append(item)
            else:
                item.drop(ProblemKind.STRAY, "it comes before the first concept")
            self.box[item] = len(self.relations)

    def links(self) -> Iterator[tuple[int, Item]]:
        """Each role and operator, with the number of its concept."""
        for number, concept in enumerate(self.concepts):
            yield from ((number, link) for link in concept.links if not link.is_dropped)

    def clauses(self) -> Iterator[Clause]:
        """The concepts, with their constants and the roles between them."""
        for number, concept in enumerate(self.concepts):
            lemma, sense = split_concept(concept.name) or ("", "")
            box, node = f"b{self.box[concept]}", f"x{number}"
            yield Clause(Kind.CONCEPT, box, lemma, (sense, node), concept.anchors)
            for link in concept.links:
                if link.steps is None:
                    args = node, f'"{unquote(link.argument).strip(chr(39))}"'
                    yield Clause(link.kind, box, link.name, args)
                elif not link.points_at_box and 0 <= number + link.steps < len(self.concepts):
                    yield Clause(link.kind, box, link.name, (node, f"x{number + link.steps}"))


def write_items(drs: Drs, items: Sequence[Item]) -> Repaired:
    """Write the items that changed. A new one has an empty span, at an end of another."""
    splices = []
    fixes: list[Fix] = []
    before_it = None
    for item in sorted(items, key=lambda item: item.span):
        (start, end), text = item.span, item.text
        is_space = item.kind is Kind.REF
        if not item.fault or not (text or start < end or is_space):
            before_it = None
            continue
        if start == end:
            is_before = text and drs.source[start : start + 1].strip() and start < drs.field[1]
            splices.append(Splice(start, end, f"{text} " if is_before else f" {text}"))
        else:
            splices.append(Splice(start, end, text) if text else removal(drs, item.span))
        text = " " if is_space else text
        if not text and before_it == (item.fault, item.reason):
            start = fixes.pop().span[0]  # a run of dropped tokens is one fix
        line = item.line - drs.source.count("\n", start, item.span[0])
        fixes.append(Fix(item.fault, line, (start, end), "", text, item.reason))
        before_it = None if text else (item.fault, item.reason)
    fixes = [fix._replace(before=drs.source[slice(*fix.span)]) for fix in fixes]
    return Repaired(rewrite(drs, splices), tuple(fixes))
