"""Finding stored roles again in a Doc that has since been sliced, joined or retokenised."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...srl.frames import PMB, Argument, Candidate, Frame, Labelling
from ...srl.tokens import is_word
from ..storage import Key, Record


class Place(NamedTuple):
    """Where an old token is now. The last word of a token that was split stands for it."""

    start: int
    end: int
    main: int


class Stretch(NamedTuple):
    """Old tokens in a row that still spell the text where they lie."""

    record: Record
    places: dict[int, Place]
    in_text: range  # the old tokens that were not sliced off


def relocate(doc: Doc, records: dict[Key, Record]) -> Labelling | None:
    """The roles of the records, on the Doc's tokens. `None` if the Doc has none of their words."""
    stretches = list(_stretches(doc, records))
    if not stretches:
        return None
    result = Labelling("", [], [])
    taken: set[int] = set()
    # A slice keeps its whole document's record, which may agree with a few other words by chance.
    for stretch in sorted(stretches, key=lambda stretch: -len(stretch.places)):
        free = {old: place for old, place in stretch.places.items() if place.main not in taken}
        if free:
            _add(result, stretch, free, len(doc))
            taken.update(i for start, end, _ in free.values() for i in range(start, end))
    result.frames.sort(key=lambda frame: frame.predicate)
    unlabelled = set(range(len(doc))) - taken
    result.open_predicates = sorted(unlabelled.union(result.open_predicates))
    result.open_heads = sorted(unlabelled.union(result.open_heads))
    return result


def _stretches(doc: Doc, records: dict[Key, Record]) -> Iterator[Stretch]:
    text = doc.text
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(int).T
    ends = starts + lengths
    for (_, _, offset, _), record in records.items():
        hashes, old_starts, old_lengths = numpy.frombuffer(record["tokens"], "<u8").reshape(-1, 3).T
        old_starts = old_starts.astype(int) + offset
        old_ends = old_starts + old_lengths.astype(int)
        in_text = range(old_starts.searchsorted(0), old_ends.searchsorted(len(text), "right"))
        part = slice(in_text.start, in_text.stop)
        words = map(
            text.__getitem__, map(slice, old_starts[part].tolist(), old_ends[part].tolist())
        )
        is_there = numpy.fromiter(map(get_string_id, words), "<u8") == hashes[part]
        changes = numpy.flatnonzero(numpy.diff(is_there, prepend=False, append=False))
        for start, stop in (changes + in_text.start).reshape(-1, 2).tolist():
            # New tokens that reach beyond these old ones are other words: "ran" in "rang".
            first = starts.searchsorted(old_starts[start])
            last = ends.searchsorted(old_ends[stop - 1], "right")
            lows = ends.searchsorted(old_starts[start:stop], "right").tolist()
            highs = starts.searchsorted(old_ends[start:stop]).tolist()
            places = {
                old: Place(low, high, _main(doc, low, high))
                for old, low, high in zip(range(start, stop), lows, highs, strict=True)
                if first <= low < high <= last
            }
            if places:
                yield Stretch(record, places, in_text)


def _main(doc: Doc, start: int, end: int) -> int:
    if end - start == 1:
        return start
    return next((i for i in reversed(range(start, end)) if is_word(doc[i].text)), end - 1)


def _add(result: Labelling, stretch: Stretch, own: dict[int, Place], size: int) -> None:
    """Add what the stretch has for the tokens that are its `own`."""
    record, places, _ = stretch
    frames = [
        Frame(predicate, tuple(map(Argument._make, rows)))
        for predicate, rows in record["frames"]
        if predicate in own
    ]
    moved = {frame.predicate: new for frame in frames if (new := _move(frame, stretch))}
    heads = [one.head for frame in frames for one in frame.arguments if one.head in own]
    # Of merged tokens, the last predicate speaks for the new one, or else the last head or word.
    speakers = {own[old].main: old for old in (*own, *heads, *sorted(moved))}
    new_index = {old: new for new, old in speakers.items()}
    result.frames += [frame for old, frame in moved.items() if old in new_index]
    result.candidates += [
        Candidate(new_index[predicate], new_index[head], labels)
        for predicate, head, labels in record["candidates"]
        if predicate in new_index and head in new_index
    ]
    for name, values in record["tags"].items():
        if name not in result.tags:
            result.tags[name] = [None] * size
        for old, index in new_index.items():
            result.tags[name][index] = values[old]
    result.senses |= {new_index[old]: one for old, one in record["senses"] if old in new_index}
    result.negated += [new_index[old] for old in record["negated"] if old in new_index]
    result.modals |= {
        new_index[old]: places[modal].main
        for old, modal in record["modals"]
        if old in new_index and modal in places
    }
    result.open_predicates += [places[old].main for old in record["open_predicates"] if old in own]
    result.open_heads += [places[old].main for old in record["open_heads"] if old in own]
    if record["label_set"] != PMB:
        result.label_set = record["label_set"]


def _move(frame: Frame, stretch: Stretch) -> Frame | None:
    """Arguments that were sliced off, or merged with the predicate, are left out."""
    _, places, in_text = stretch
    predicate = places[frame.predicate].main
    arguments: dict[tuple[str, int], Argument] = {}
    for one in frame.arguments:
        if one.head not in in_text:
            continue
        first, last = max(one.start, in_text[0]), min(one.end - 1, in_text[-1])
        if not {first, one.head, last} <= places.keys():
            return None
        head = places[one.head].main
        if head != predicate or one.head == frame.predicate:
            moved = one._replace(head=head, start=places[first].start, end=places[last].end)
            arguments.setdefault((one.label, head), moved)
    return Frame(predicate, tuple(arguments.values())) if arguments or not frame.arguments else None
