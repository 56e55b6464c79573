"""Finding stored roles again in a Doc that has since been sliced, joined or retokenised."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..srl.frames import PMB, Argument, Candidate, Frame, Labelling
from ..srl.tokens import is_word


class Place(NamedTuple):
    """Where an old token is now. The last word of a token that was split stands for it."""

    start: int
    end: int
    main: int


class Stretch(NamedTuple):
    """Old tokens in a row that still spell the text where they lie."""

    roles: Labelling
    places: dict[int, Place]
    in_text: range  # the old tokens that were not sliced off


def relocate(doc: Doc, stored: Iterable[tuple[int, bytes, Labelling]]) -> Labelling | None:
    """Join roles, each given with the offset and the `token_table` of the tokens that it is on."""
    stretches = list(_stretches(doc, stored))
    if not stretches:
        return None
    result = Labelling("", [], [])
    taken: set[int] = set()
    # A slice keeps its whole document's record, which may agree with a few other words by chance.
    for stretch in sorted(stretches, key=lambda stretch: -len(stretch.places)):
        free = {old: place for old, place in stretch.places.items() if place.main not in taken}
        if free:
            _add(result, stretch._replace(places=free), len(doc))
            taken.update(i for start, end, _ in free.values() for i in range(start, end))
    result.frames.sort(key=lambda frame: frame.predicate)
    unlabelled = set(range(len(doc))) - taken
    result.open_predicates = sorted(unlabelled.union(result.open_predicates))
    result.open_heads = sorted(unlabelled.union(result.open_heads))
    return result


def _stretches(doc: Doc, stored: Iterable[tuple[int, bytes, Labelling]]) -> Iterator[Stretch]:
    text = doc.text
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(int).T
    ends = starts + lengths
    for offset, table, roles in stored:
        hashes, old_starts, old_lengths = numpy.frombuffer(table, "<u8").reshape(-1, 3).T
        old_starts = old_starts.astype(int) + offset
        old_ends = old_starts + old_lengths.astype(int)
        in_text = range(old_starts.searchsorted(0), old_ends.searchsorted(len(text), "right"))
        found: list[int] = []
        for old in [*in_text, None]:
            if old is not None and hashes[old] == get_string_id(
                text[old_starts[old] : old_ends[old]]
            ):
                found.append(old)
            elif found:
                # New tokens that reach beyond these old ones are other words: "ran" in "rang".
                first = starts.searchsorted(old_starts[found[0]])
                last = ends.searchsorted(old_ends[found[-1]], "right")
                lows = ends.searchsorted(old_starts[found], "right").tolist()
                highs = starts.searchsorted(old_ends[found]).tolist()
                places = {
                    old: Place(low, high, _main(doc, low, high))
                    for old, low, high in zip(found, lows, highs, strict=True)
                    if first <= low < high <= last
                }
                if places:
                    yield Stretch(roles, places, in_text)
                found = []


def _main(doc: Doc, start: int, end: int) -> int:
    if end - start == 1:
        return start
    return next((i for i in reversed(range(start, end)) if is_word(doc[i].text)), end - 1)


def _add(result: Labelling, stretch: Stretch, size: int) -> None:
    roles, places, _ = stretch
    moved = {
        frame.predicate: new
        for frame in roles.frames
        if frame.predicate in places and (new := _move(frame, stretch))
    }
    heads = [one.head for frame in roles.frames if frame.predicate in moved for one in frame[1]]
    # Of merged tokens, the last predicate speaks for the new one, or else the last head or word.
    speakers = {places[old].main: old for old in (*places, *heads, *sorted(moved)) if old in places}
    new_index = {old: new for new, old in speakers.items()}
    result.frames += [frame for old, frame in moved.items() if old in new_index]
    result.candidates += [
        Candidate(new_index[predicate], new_index[head], labels)
        for predicate, head, labels in roles.candidates
        if predicate in new_index and head in new_index
    ]
    for name, values in roles.tags.items():
        if name not in result.tags:
            result.tags[name] = [None] * size
        for old, new in new_index.items():
            result.tags[name][new] = values[old]
    result.senses |= {new_index[old]: one for old, one in roles.senses.items() if old in new_index}
    result.negated += [new_index[old] for old in roles.negated if old in new_index]
    result.modals |= {
        new_index[old]: places[modal].main
        for old, modal in roles.modals.items()
        if old in new_index and modal in places
    }
    result.open_predicates += [places[old].main for old in roles.open_predicates if old in places]
    result.open_heads += [places[old].main for old in roles.open_heads if old in places]
    if roles.label_set != PMB:
        result.label_set = roles.label_set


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
