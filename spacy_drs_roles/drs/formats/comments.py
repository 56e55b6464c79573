"""What the comments of a DRS say: its id, its tokens, its anchors and so its text."""

import re
from collections.abc import Iterable
from operator import itemgetter

from ..model import Anchor

DOCUMENT_ID = r"p\d\d/d\d{4}"
HEADER_MARK = "%%%"
# Markdown's code fence, heading or table rule.
MARKUP = re.compile(r"\s*(?:```\w*\s*$|#+ (?!.*\.[nvarx]\.\d)|\|[-:| ]*-[-:| ]*\s*$)")
PLACEHOLDER = "ø"

_ID = re.compile(DOCUMENT_ID)
_OFFSETS = re.compile(r"(?<!\S)\[(\d{1,9})(?:\.\.\.|-|…)(\d{1,9})\](?!\S)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MAX_GAP = 100

opens_header = re.compile(r"[\s\ufeff]*%%%\s*This\s+output\s+was\s+generated").match


def comment_start(line: str) -> int:
    """Where the comment begins, or the line's length. A `%` inside a field begins none."""
    start = line.find("%")
    while start > 0 and not line[start - 1].isspace():
        start = line.find("%", start + 1)
    return len(line) if start < 0 else start


def read_anchors(comment: str) -> tuple[Anchor, ...]:
    """Read `% is [9...11] now [20...23]`, or SBN's `% the train. [15-25]`."""
    parts = _OFFSETS.split(_TERMINAL_COLOUR.sub("", comment[1:]))
    return tuple(
        [
            Anchor(parts[i].strip().replace("\t", " "), int(parts[i + 1]), int(parts[i + 2]))
            for i in range(0, len(parts) - 1, 3)
        ]
    )


def read_header(lines: Iterable[str]) -> tuple[str | None, tuple[str, ...]]:
    """The document's id and its tokens, from the `%%%` lines."""
    document_id = None
    tokens: list[str] = []
    for line in lines:
        if found := _ID.search(line):
            document_id = found[0]
        elif not opens_header(line) and "--semantics" not in line:
            tokens = line[len(HEADER_MARK) :].split()
    return document_id, tuple(tokens)


def recover_text(anchors: Iterable[Anchor], tokens: tuple[str, ...] = ()) -> str | None:
    """Put the anchors' words at their offsets. None if that leaves a part of the text out."""
    text = ""
    has_hole = False
    for word, start, end in sorted(set(anchors), key=itemgetter(1)):
        gap = start - len(text)
        if word == PLACEHOLDER or start == end:
            continue
        if not 0 <= gap <= _MAX_GAP or not 0 <= end - start - len(word) <= _MAX_GAP:
            return None
        has_hole = has_hole or gap > 2
        text += " " * gap + word
    text = text.replace("~", " ")
    if not tokens:
        return text if text and not has_hole else None
    written = " ".join([token for token in tokens if token != PLACEHOLDER]).replace("~", " ")
    if not text:
        return written or None
    return text if text.replace(" ", "") == written.replace(" ", "") else None
