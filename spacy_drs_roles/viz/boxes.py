"""A DRS in box notation."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import east_asian_width

from ..drs import Clause, Drs, Kind, Notation, is_constant, parse
from ..drs.signature import NESTING
from ..errors import DrsRolesError
from .pictures import Picture, printable, template

if TYPE_CHECKING:
    from spacy.tokens import Doc

_SIGNS = {
    **dict.fromkeys(("NEGATION", "NOT"), "¬"),
    **dict.fromkeys(("POSSIBILITY", "POS"), "◇"),
    **dict.fromkeys(("NECESSITY", "NEC"), "□"),
    **{"EQU": "=", "NEQ": "≠", "APX": "≈", "LES": "<", "LEQ": "≤", "TPR": "≺"},
}
_NESTS = {*_SIGNS, *NESTING, "ATTRIBUTION", "CONDITION", "CONSEQUENCE", "DRS", "SOURCE"}
_MAX_DEPTH = 12  # deeper boxes stand beside the others
_CHARACTER, _LINE, _PADDING, _GAP = 8, 19, 7, 12
_ROW_WIDTH = 900
_REFERENTS_A_LINE = 12


class _Label(NamedTuple):
    x: int
    y: int
    text: str
    mark: str = ""


class _Condition(NamedTuple):
    clause: Clause
    mark: str = ""
    is_wrong: bool = False


@dataclass
class _Box:
    referents: list[str] = field(default_factory=list)
    conditions: list[_Condition] = field(default_factory=list)


def draw_drs(drs: Drs | str | Doc, before: Drs | str | None = None) -> Picture:
    """Draw a DRS as boxes, marking the clauses in which it differs from `before`.

    For a Doc, that is `doc._.drs_merged` against `doc._.drs`.
    """
    if not isinstance(drs, Drs | str):
        given, merged = (getattr(drs._, name, None) for name in ("drs", "drs_merged"))
        if given is None:
            raise DrsRolesError("this Doc has no DRS; set doc._.drs to a parser's output")
        drs, before = merged or given, before or given
    return draw_boxes(_as_drs(drs), None if before is None else _as_drs(before))


def draw_boxes(drs: Drs, before: Drs | None = None, wrong: Set[int] = frozenset()) -> Picture:
    """`wrong` holds the indices of the clauses that get a cross."""
    drawing = _Drawing(_group(drs, _conditions(drs, before or drs, wrong)))
    svg = template("boxes.svg").render(
        width=drawing.width, height=drawing.height, frames=drawing.frames, labels=drawing.labels
    )
    return Picture(printable(svg))


def _as_drs(drs: Drs | str) -> Drs:
    return parse(drs) if isinstance(drs, str) else drs


def _conditions(drs: Drs, before: Drs, wrong: Set[int]) -> Iterator[_Condition]:
    """The clauses, with each removed one before the one that took its place, or else last."""
    old, new = (Counter(clause[:4] for clause in each.clauses) for each in (before, drs))
    added, gone = new - old, old - new
    removed: dict[frozenset[str], list[Clause]] = {}
    for clause in before.clauses:
        if gone.pop(clause[:4], 0):
            removed.setdefault(_variables(clause), []).append(clause)
    for index, clause in enumerate(drs.clauses):
        is_added = added.pop(clause[:4], 0)
        if is_added:
            yield from (_Condition(one, "removed") for one in removed.pop(_variables(clause), ()))
        yield _Condition(clause, "added" if is_added else "", index in wrong)
    yield from (_Condition(one, "removed") for others in removed.values() for one in others)


def _variables(clause: Clause) -> frozenset[str]:
    return frozenset(argument for argument in clause.args if not is_constant(argument))


def _group(drs: Drs, conditions: Iterator[_Condition]) -> dict[str, _Box]:
    boxes: dict[str, _Box] = {}
    for condition in conditions:
        kind, name, _, args = condition.clause[:4]
        box = boxes.setdefault(name, _Box())
        introduces = kind is Kind.REF or (kind is Kind.CONCEPT and drs.notation is Notation.SBN)
        if introduces and condition.mark != "removed":
            box.referents.append(args[-1])
        if kind is not Kind.REF and args:
            box.conditions.append(condition)
    return boxes or {"empty": _Box()}


def clause_text(clause: Clause) -> str:
    kind, _, name, args = clause[:4]
    if kind is Kind.CONCEPT:
        return f"{name}.{args[0][1:-1]}({', '.join(args[1:])})"
    if kind is Kind.OPERATOR and name in _SIGNS and len(args) == 2:
        return f"{args[0]} {_SIGNS[name]} {args[1]}"
    if kind is Kind.RELATION:
        return " ".join((_SIGNS.get(name, name), *args))
    return f"{name}({', '.join(args)})"


def _width(text: str) -> int:
    wide = 0 if text.isascii() else sum(east_asian_width(letter) in "WF" for letter in text)
    return _CHARACTER * (len(text) + wide)


class _Drawing:
    """Lays the boxes out in rows, with those under an operator inside the box that has it."""

    def __init__(self, boxes: dict[str, _Box]) -> None:
        self.boxes = boxes
        self.frames: list[tuple[int, int, int, int, int]] = []
        self.labels: list[_Label] = []
        self.drawn: set[str] = set()
        self.width = self.height = 0
        inner = {
            name
            for box in boxes.values()
            for condition in box.conditions
            for name in self._nested(condition.clause)
        }
        x = y = 1
        for name in sorted(boxes, key=inner.__contains__):
            if name not in self.drawn:
                if x > _ROW_WIDTH * 2 // 3:
                    x, y = 1, self.height + _GAP
                right, bottom = self._draw(name, x, y, 0)
                x = right + _GAP
                self.width, self.height = max(self.width, right + 2), max(self.height, bottom + 2)

    def _nested(self, clause: Clause) -> list[str]:
        if clause.kind is not Kind.RELATION or clause.name not in _NESTS:
            return []
        return [name for name in clause.args if name in self.boxes]

    def _write(self, x: int, y: int, text: str, mark: str = "") -> int:
        """Put text on the line whose top is `y`, and say where it ends."""
        self.labels.append(_Label(x, y + _LINE - 5, text, mark))
        return x + _width(text)

    def _draw(self, name: str, left: int, top: int, depth: int) -> tuple[int, int]:
        """Draw a box with its corner here, and give the opposite corner."""
        self.drawn.add(name)
        box = self.boxes[name]
        x, y = left + _PADDING, top + 2
        right = x
        for start in range(0, len(box.referents) or 1, _REFERENTS_A_LINE):
            line = " ".join(box.referents[start : start + _REFERENTS_A_LINE])
            right = max(right, self._write(x, y, line))
            y += _LINE
        right += _GAP + _width(name)
        rule = y + 2
        y = rule + 3
        for condition in box.conditions:
            end, y = self._draw_condition(condition, x, y, depth)
            right = max(right, end)
        self._write(right - _width(name), top + 2, name, "name")
        right, bottom = right + _PADDING, y + 4
        self.frames.append((left, top, right - left, bottom - top, rule - top))
        return right, bottom

    def _draw_condition(self, condition: _Condition, x: int, y: int, depth: int) -> tuple[int, int]:
        clause, mark, is_wrong = condition
        nested = [name for name in dict.fromkeys(self._nested(clause)) if name not in self.drawn]
        if not nested or depth == _MAX_DEPTH:
            return self._write(x, y, clause_text(clause) + " ✗" * is_wrong, mark), y + _LINE
        rest = tuple(argument for argument in clause.args if argument not in nested)
        sign = clause_text(clause._replace(args=rest))
        right = self._write(x, y + 2, sign, mark)
        # A sign stands beside its box, and a word above it.
        x, y = (right + _PADDING, y) if len(sign) == 1 else (x + _GAP, y + _LINE)
        bottom = y
        for name in nested:
            if name not in self.drawn:
                x, end = self._draw(name, x, y + 3, depth + 1)
                right, x, bottom = max(right, x), x + _GAP, max(bottom, end + 3)
        return right, bottom
