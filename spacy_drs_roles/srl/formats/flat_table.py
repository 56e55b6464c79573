"""Frames as one table, with a row for each argument."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from ..frames import Labelling
from ..sentences import sentence_ranges

COLUMNS = (
    *("id", "sentence", "predicate", "predicate_char", "sense", "negated", "modal"),
    *("role", "inverse", "head", "span", "start_char", "end_char", "score"),
)


def table_rows(
    labelling: Labelling, number: object, sentences: Sequence[range] | None = None
) -> Iterator[dict[str, Any]]:
    """`number` names a document that has no id."""
    text, tokens = labelling.text, labelling.tokens
    sentences = sentences or sentence_ranges(labelling) or [range(len(tokens))]
    starts = [sentence.start for sentence in sentences]
    negated = set(labelling.negated)
    for predicate, arguments in labelling.frames:
        sentence = sentences[max(bisect_right(starts, predicate) - 1, 0)]
        modal = labelling.modals.get(predicate)
        event = (
            number if labelling.id is None else labelling.id,
            text[slice(*labelling.char_span(sentence.start, sentence.stop))].strip(),
            tokens[predicate],
            labelling.offsets[predicate],
            labelling.sense(predicate),
            predicate in negated,
            None if modal is None else tokens[modal],
        )
        for one in arguments:
            start, end = labelling.char_span(one.start, one.end)
            score = 1.0 if one.score is None else one.score
            argument = (one.role, one.inverse, tokens[one.head], text[start:end], start, end, score)
            yield dict(zip(COLUMNS, (*event, *argument), strict=True))
