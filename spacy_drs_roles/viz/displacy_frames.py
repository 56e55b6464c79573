"""Frames, drawn by displaCy."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from markupsafe import Markup, escape
from spacy import displacy
from spacy.tokens import Doc, Span

from ..errors import DrsRolesError
from ..pipeline.docs import has_roles, to_labelling
from ..srl.frames import Argument, Frame, Labelling
from .pictures import Picture, printable, template

PREDICATE = "predicate"

_SIZE = re.compile(r' width="([\d.]+)" height="([\d.]+)"')
_ARC_OPTIONS = {"distance": 140, "word_spacing": 36, "offset_x": 70}
_PREDICATE_COLOUR = "#ffd98a"
_TOKENS_A_ROW = 30


def draw_frames(
    doc: Doc | Span, style: str = "dep", options: dict[str, Any] | None = None
) -> Picture:
    """Draw arcs from predicates to heads (`dep`, SVG), or each frame's spans (`ent`, HTML).

    Each predicate shows its sense, negation and modal. `options` go to displaCy.
    """
    if style not in ("dep", "ent"):
        raise DrsRolesError(f"the style is 'dep' or 'ent', not {style!r}")
    whole = doc[:] if isinstance(doc, Doc) else doc
    if len(whole) and not has_roles(whole.doc):
        raise DrsRolesError("this Doc has no frames; run it through nlp.add_pipe('drs_srl') first")
    labelling, options = to_labelling(whole.doc), options or {}
    rows = list(_rows(whole, labelling))
    if style == "ent":
        return _draw_spans(rows, labelling, options)
    drawn = [_render([_arcs(*row, labelling)], style, _ARC_OPTIONS | options) for row in rows]
    sizes = [tuple(map(float, _SIZE.findall(svg)[0])) for svg in drawn]
    tops = [0.0, *accumulate(height for _, height in sizes)]
    return Picture(
        template("rows.svg").render(
            rows=zip(tops, map(Markup, drawn), strict=False),
            width=max((width for width, _ in sizes), default=0),
            height=tops[-1],
        )
    )


def _draw_spans(
    rows: list[tuple[Span, list[Frame]]], labelling: Labelling, options: dict[str, Any]
) -> Picture:
    colours = dict(options.get("colors", {}))
    colour = colours.get(PREDICATE, _PREDICATE_COLOUR)
    parses = []
    for row, frames in rows:
        for frame in frames:
            sense, modality = _notes(frame.predicate, labelling)
            label = ", ".join(filter(None, (sense or PREDICATE, modality)))
            colours[str(escape(label))] = colour
            parses.append(_spans(row, _parts(frame, label)))
        if not frames:
            parses.append(_spans(row, []))
    return Picture(_render(parses, "ent", options | {"colors": colours}))


def _notes(predicate: int, labelling: Labelling) -> tuple[str, str]:
    """The predicate's sense, and its negation and modal."""
    marks = ["negated"] if predicate in labelling.negated else []
    if predicate in labelling.modals:
        marks.append(labelling.tokens[labelling.modals[predicate]])
    return labelling.sense(predicate) or "", ", ".join(marks)


def _render(parses: list[dict[str, Any]], style: str, options: dict[str, Any]) -> str:
    markup = displacy.render(parses, style, manual=True, jupyter=False, options=options)
    return printable(markup.strip())


def _rows(whole: Span, labelling: Labelling) -> Iterator[tuple[Span, list[Frame]]]:
    """Cut the text where no frame crosses: after a sentence, or else when a row grows long."""
    doc = whole.doc
    frames = {
        predicate: Frame(
            predicate, tuple(a for a in arguments if whole.start <= a.head < whole.end)
        )
        for predicate, arguments in labelling.frames
    }
    reach = list(range(len(doc)))
    for predicate, arguments in frames.values():
        first = max(whole.start, min([predicate, *(a.start for a in arguments)]))
        if whole.start <= predicate < whole.end:
            reach[first] = max(reach[first], predicate, *(a.end - 1 for a in arguments))
    start = furthest = whole.start
    for i in range(whole.start, whole.end):
        furthest = max(furthest, reach[i])
        is_break = doc[i].text in (".", "?", "!") or i + 1 - start >= _TOKENS_A_ROW
        if i + 1 == whole.end or (is_break and furthest == i and not doc[i + 1].is_punct):
            yield doc[start : i + 1], [frames[j] for j in range(start, i + 1) if j in frames]
            start = i + 1


def _arcs(row: Span, frames: list[Frame], labelling: Labelling) -> dict[str, Any]:
    arcs = [
        {
            "start": min(predicate, argument.head) - row.start,
            "end": max(predicate, argument.head) - row.start,
            # displaCy escapes words, but not labels or tags.
            "label": str(escape(argument.label)),
            "dir": "right" if predicate < argument.head else "left",
        }
        for predicate, arguments in frames
        for argument in arguments
    ]
    words = [{"text": token.text, "tag": ""} for token in row]
    for predicate, _ in frames:
        # displaCy has two lines under a word.
        sense, modality = (str(escape(note)) for note in _notes(predicate, labelling))
        lines = {"lemma": sense, "tag": modality} if sense else {"tag": modality}
        words[predicate - row.start] |= lines
    return {"words": words, "arcs": arcs}


def _spans(row: Span, parts: list[tuple[int, int, str]]) -> dict[str, Any]:
    ents = [
        {
            "start": row.doc[max(start, row.start)].idx - row.start_char,
            "end": row.doc[start : min(end, row.end)].end_char - row.start_char,
            "label": str(escape(label)),
        }
        for start, end, label in parts
    ]
    return {"text": row.text, "ents": ents}


def _parts(frame: Frame, label: str) -> list[tuple[int, int, str]]:
    """Marked text cannot overlap, so a span that meets another part shrinks to its head."""
    verb = Argument(label, frame.predicate, frame.predicate, frame.predicate + 1)
    parts = [verb, *frame.arguments]
    uses = Counter(token for one in parts for token in range(one.start, one.end))
    return sorted(
        (one.start, one.end, one.label)
        if all(uses[token] == 1 for token in range(one.start, one.end))
        else (one.head, one.head + 1, one.label)
        for one in parts
    )
