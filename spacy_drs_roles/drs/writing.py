"""Writing changes into the text of a DRS. Every other byte stays."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..files import BYTE_ORDER_MARK
from .formats.clauses import FIELD
from .formats.comments import comment_start, read_anchors
from .formats.layout import reread, split_lines, visible
from .formats.sbn import split_comment, write_argument
from .model import Clause, Drs, Kind, Layout, Notation, Span, unquote


class Splice(NamedTuple):
    """Put `text` in the place of these characters of `Drs.source`, which lie on one line."""

    start: int
    end: int
    text: str = ""


def removal(drs: Drs, span: Span) -> Splice:
    """Remove a clause or some tokens, in SBN with the space beside them."""
    start, end = span
    if drs.notation is Notation.SBN:
        if start > drs.field[0] and drs.source[start - 1] in " \t":
            return Splice(start - 1, end)
        return Splice(start, end + drs.source.startswith(" ", end))
    return Splice(start, end)


def write_clauses(drs: Drs, clauses: Sequence[Clause], strays: Iterable[Span] = ()) -> Drs:
    """Make the text say `clauses`, and lose the `strays`.

    A clause with the span of one of the DRS's own replaces it. One with an empty span is new.
    """
    originals = {clause.span: clause for clause in drs.clauses}
    splices = [removal(drs, span) for span in strays]
    new_lines = []
    for clause in clauses:
        old = originals.pop(clause.span, None)
        if old == clause:
            continue
        if drs.notation is Notation.SBN:
            splices.append(_sbn_splice(drs, old, clause))
        elif old:
            splices += _field_splices(drs, old, clause)
        else:
            new_lines.append((clause.span[0], (clause.box, clause.name, *clause.args)))
    return rewrite(drs, [*splices, *(removal(drs, span) for span in originals)], new_lines)


def _sbn_splice(drs: Drs, old: Clause | None, new: Clause) -> Splice:
    start, end = new.span
    if new.kind is Kind.CONCEPT:
        return Splice(start, end, f"{new.name}.{unquote(new.args[0])}")
    if not old:
        return Splice(start, end, f" {new.name} {write_argument(new)}")
    name_end = start + len(old.name)
    if old.args == new.args:
        return Splice(start, name_end, new.name)
    return Splice(start, end, new.name + drs.source[name_end] + write_argument(new))


def _field_splices(drs: Drs, old: Clause, new: Clause) -> Iterator[Splice]:
    fields = (new.box, new.name, *new.args)
    if len(old.args) != len(new.args):
        yield Splice(*old.span, " ".join(fields))
        return
    for found, field in zip(FIELD.finditer(drs.source, *old.span), fields, strict=True):
        if found[0] != field:
            yield Splice(*found.span(), field)


def rewrite(
    drs: Drs, splices: Iterable[Splice], new_lines: Iterable[tuple[int, Sequence[str]]] = ()
) -> Drs:
    """Carry out the splices and read the result.

    Each of `new_lines` is the fields of a clause, after the place of the clause that it precedes.
    """
    lines = split_lines(drs.source)
    offsets = [0, *accumulate(map(len, lines))][:-1]
    by_row: dict[int, list[Splice]] = defaultdict(list)
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        row = bisect_right(offsets, start) - 1
        text = text.replace('"', '""') if drs.is_quoted else text
        by_row[row].append(Splice(start - offsets[row], end - offsets[row], text))
    added: dict[int, str] = defaultdict(str)
    line_end = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    for place, fields in new_lines:
        row = bisect_right(offsets, place) - 1
        added[row] += _line_like(lines[row], fields) + line_end
    if not by_row and not added:
        return drs
    uses = Counter(anchor for clause in drs.clauses for anchor in set(clause.anchors))
    for row, own in by_row.items():
        cut = _comment_start(lines[row], drs.layout)
        old, comment = lines[row][:cut], lines[row][cut:]
        body = _spliced(old, own)
        # The text is recovered from the anchors, so the last mention of a word stays.
        anchors = read_anchors(comment) if drs.notation is Notation.CLAUSES else ()
        is_spare = not comment or (anchors and all(uses[anchor] > 1 for anchor in anchors))
        if is_spare and not visible(body) and not drs.layout.is_line_by_line:
            lines[row] = body.strip()  # a blank line would end the DRS
        else:
            lines[row] = _aligned(body, old) + comment if comment else body
    source = "".join(added.get(row, "") + line for row, line in enumerate(lines))
    if drs.source.startswith(BYTE_ORDER_MARK):
        source = BYTE_ORDER_MARK + source.replace(BYTE_ORDER_MARK, "", 1)
    return reread(drs, source)


def _comment_start(line: str, layout: Layout) -> int:
    if layout is Layout.CLAUSES:
        return comment_start(line)
    return len(split_comment(line)[0] if layout is Layout.MULTI_LINE else line)


def _spliced(text: str, splices: list[Splice]) -> str:
    pieces = []
    done = 0
    for start, end, new in splices:
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _aligned(body: str, old_body: str) -> str:
    """Keep a comment in its column, as far as the new text leaves room."""
    if not old_body.endswith(" "):
        return body
    return (body.rstrip(" ") + " ").ljust(len(old_body))


def _line_like(neighbour: str, fields: Sequence[str]) -> str:
    """A clause with the indent, the gaps and the comment of another's line."""
    line = neighbour.removeprefix(BYTE_ORDER_MARK)
    start, end = next(FIELD.finditer(line)).span()
    text = line[:start] + line[end].join(fields)
    cut = comment_start(line)
    if comment := line[cut:].rstrip("\r\n"):
        return _aligned(text + line[cut - 1], line[:cut]) + comment
    return text
