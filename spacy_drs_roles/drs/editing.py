"""Changing the roles of a DRS, and nothing else of its text."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..errors import DrsRolesError
from ..files import BYTE_ORDER_MARK
from .formats.comments import comment_start, read_anchors
from .formats.layout import read_record, visible
from .formats.sbn import INDEX, opens_node, split_comment
from .graphs import Edge, reachable
from .model import Anchor, Change, Clause, Drs, Kind, Layout, Link, Notation, is_constant
from .referee import Boxes
from .signature import SBN_INVERSES, Release
from .validation import problems, sbn_edges

_BARE_CONSTANT = re.compile(r"[\w:.?+-]+")
_NOT_INVERSES = ("Of", "MadeOf")


class UnwritableChange(DrsRolesError):
    """A change that the notation cannot express, or that does not belong to this DRS."""


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def apply_changes(drs: Drs, changes: Sequence[Change]) -> Drs:
    """Rewrite the spans of the changed roles. The result may be ill-formed: see `try_changes`."""
    if not changes:
        return drs
    olds = [change.old for change in changes if change.old]
    if len(set(olds)) < len(olds) or not set(olds) <= set(drs.clauses):
        raise UnwritableChange("each change needs a clause of its own, from this DRS")
    editor = _SbnEditor(drs) if drs.notation is Notation.SBN else _ClauseEditor(drs)
    splices: dict[int, list[_Splice]] = {}
    for change in changes:
        for line, splice in editor.splices(change):
            splices.setdefault(line - drs.line, []).append(splice)
    lines: list[str] = []
    offset = 0
    for row, line_text in enumerate(editor.lines):
        lines += editor.added.get(row, ())
        lines.append(editor.rewrite(row, offset, splices[row]) if row in splices else line_text)
        offset += len(line_text)
    source = "".join(lines)
    if drs.source.startswith(BYTE_ORDER_MARK):
        source = BYTE_ORDER_MARK + source.replace(BYTE_ORDER_MARK, "", 1)
    edited = read_record(_split_lines(source), drs.layout, drs.path, drs.line)
    return edited._replace(id=drs.id, text=drs.text)


def try_changes(drs: Drs, changes: Sequence[Change], release: Release | None = None) -> Drs | None:
    """Apply the changes, unless the result is ill-formed or would hide a part from the scorer."""
    try:
        edited = apply_changes(drs, changes)
    except UnwritableChange:
        return None
    if problems(edited, release):
        return None
    if drs.notation is Notation.SBN and (
        any(map(_writes_unknown_inverse, changes)) or _hides_a_part(drs, edited, changes)
    ):
        return None
    return edited


def _writes_unknown_inverse(change: Change) -> bool:
    old, new = change
    if new is None or (old and old.name == new.name):
        return False
    return new.name.endswith("Of") and new.name not in SBN_INVERSES.union(_NOT_INVERSES)


def _hides_a_part(before: Drs, after: Drs, changes: Sequence[Change]) -> bool:
    """The evaluator sees one edge between two nodes, and only what the first box reaches."""
    removed = Counter((old.args[0], old.args[-1]) for old, _ in changes if old)
    added = Counter(new[1:] for _, new in changes if new)
    if removed == added:
        return False
    new_edges = added - removed
    if _reaches_first_box(new_edges) and not _reaches_first_box(sbn_edges(before)):
        return True
    counts = Counter([args for _, _, _, args, _, _, _ in after.clauses if args in new_edges])
    if any(count > 1 and not is_constant(target) for (_, target), count in counts.items()):
        return True
    # Roles matter for reaching only a box that hangs from no other.
    if all(clause.args for clause in after.clauses):
        return False
    return not reachable("b0", sbn_edges(before)) <= reachable("b0", sbn_edges(after))


def _reaches_first_box(edges: Iterable[Edge]) -> bool:
    return any(target == "b0" for _, target in edges)


def _split_lines(source: str) -> list[str]:
    return list(io.StringIO(source, newline=""))


class _Editor:
    def __init__(self, drs: Drs) -> None:
        self.drs = drs
        self.lines = _split_lines(drs.source)
        self.added: dict[int, list[str]] = {}  # new lines, by the row that they go before

    def cut(self, line: str) -> int:
        """Where the comment begins, or the line's length."""
        raise NotImplementedError

    def keeps_comment(self, row: int) -> bool:
        """Whether the comment stays when nothing else is left of its line."""
        return True

    def rewrite(self, row: int, offset: int, splices: list[_Splice]) -> str:
        line = self.lines[row]
        pieces = []
        done = 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [line[done : start - offset], text]
            done = end - offset
        cut = self.cut(line)
        body = "".join(pieces) + line[done:cut]
        comment = line[cut:]
        if not visible(body) and not (comment and self.keeps_comment(row)):
            # A blank line would end the DRS. A byte-order mark stays.
            return body.strip()
        return _aligned(body, line[:cut]) + comment if comment else body


def _aligned(body: str, old_body: str) -> str:
    """Keep a comment in its column, as far as the new text leaves room."""
    if not old_body.endswith(" "):
        return body
    return (body.rstrip(" ") + " ").ljust(len(old_body))


class _ClauseEditor(_Editor):
    def cut(self, line: str) -> int:
        return comment_start(line)

    def keeps_comment(self, row: int) -> bool:
        own = set(read_anchors(self.lines[row][self.cut(self.lines[row]) :]))
        return not own or any(self._uses[anchor] == 1 for anchor in own)

    @cached_property
    def _uses(self) -> Counter[Anchor]:
        return Counter(anchor for clause in self.drs.clauses for anchor in set(clause.anchors))

    @cached_property
    def _owners(self) -> dict[str, Clause]:
        """Each referent's first concept, or else its REF."""
        return {
            clause.args[-1]: clause
            for kind in (Kind.REF, Kind.CONCEPT)
            for clause in reversed(self.drs.clauses)
            if clause.kind is kind
        }

    @cached_property
    def _subordination(self) -> set[Edge]:
        return Boxes(self.drs, None).edges

    def splices(self, change: Change) -> Iterator[tuple[int, _Splice]]:
        old, new = change
        if old and new:
            same_ends = set(old.args) == {new.source, new.target}
            box = old.box if same_ends else self._place(new, old.box)[0]
            yield old.line, _Splice(*old.span, self._gap(old).join((box, *new)))
        elif old:
            yield old.line, _Splice(*old.span, "")
        elif new:
            box, neighbour = self._place(new, None)
            self._add_line(self._gap(neighbour).join((box, *new)), neighbour)

    def _add_line(self, clause: str, neighbour: Clause) -> None:
        """Put a clause before another, with the same indent, comment and line end."""
        row = neighbour.line - self.drs.line
        line = self.lines[row].removeprefix(BYTE_ORDER_MARK)
        ending = self.lines[0][len(self.lines[0].rstrip("\r\n")) :] or "\n"
        cut = comment_start(line)
        text = line[: len(line) - len(line.lstrip())] + clause
        if comment := line[cut:].rstrip("\r\n"):
            text = _aligned(text + line[cut - 1], line[:cut]) + comment
        self.added.setdefault(row, []).append(text + ending)

    def _gap(self, clause: Clause) -> str:
        return self.drs.source[clause.span[0] + len(clause.box)]

    def _place(self, link: Link, old_box: str | None) -> tuple[str, Clause]:
        """The box from which both ends are accessible, and the clause of the word behind it."""
        # An adjective brings its Attribute along, as any other predicate does its roles.
        ends = link[:0:-1] if link.name == "Attribute" else link[1:]
        owners = [self._owner(end) for end in ends if not is_constant(end)]
        if not owners:
            raise UnwritableChange(f"{link.name} needs a referent")
        owner = owners[0]
        box = old_box or owner.box
        for other in owners:
            if other.box != box and other.box in reachable(box, self._subordination):
                box = other.box
        return box, owner

    def _owner(self, referent: str) -> Clause:
        if referent not in self._owners:
            raise UnwritableChange(f"the DRS has no referent {referent}")
        return self._owners[referent]


class _SbnEditor(_Editor):
    def cut(self, line: str) -> int:
        return len(split_comment(line)[0] if self.drs.layout is Layout.MULTI_LINE else line)

    def splices(self, change: Change) -> Iterator[tuple[int, _Splice]]:
        old, new = change
        source = self.drs.source
        if old and new and old.args[0] == new.source:
            start, end = old.span
            gap_end = start + len(old.name) + 1
            if old.args[1] == new.target:
                yield old.line, _Splice(start, start + len(old.name), new.name)
            else:
                text = new.name + source[gap_end - 1] + self._target(new, old.box)
                yield old.line, _Splice(start, end, text)
            return
        if old:
            start, end = old.span
            yield old.line, _Splice(start - (source[start - 1] in " \t"), end, "")
        if new:
            if not (last := self._last_clauses.get(new.source)):
                raise UnwritableChange(f"in SBN a role begins at a concept, not at {new.source}")
            text = f" {new.name} {self._target(new, last.box)}"
            yield last.line, _Splice(last.span[1], last.span[1], text)

    @cached_property
    def _last_clauses(self) -> dict[str, Clause]:
        """For each concept, the clause after which a new role of it goes."""
        last = {}
        concept = None
        for clause in self.drs.clauses:
            if clause.kind is Kind.CONCEPT or clause.kind is Kind.RELATION:
                concept = clause.args[1] if clause.kind is Kind.CONCEPT else None
            if concept:
                last[concept] = clause
        return last

    def _target(self, link: Link, box: str) -> str:
        target = link.target
        if is_constant(target):
            bare = target[1:-1]
            is_plain = _BARE_CONSTANT.fullmatch(bare) and not (
                INDEX.match(bare) or opens_node(bare)
            )
            return bare if is_plain and link.name != "Name" else target
        if not re.fullmatch(r"[bx]\d{1,9}", target):
            raise UnwritableChange(f"the DRS has no concept or box {target}")
        if target[0] == "x":
            return f"{int(target[1:]) - int(link.source[1:]):+}"
        steps = int(target[1:]) - int(box[1:])
        return f">{steps}" if steps > 0 else f"<{-steps}"
