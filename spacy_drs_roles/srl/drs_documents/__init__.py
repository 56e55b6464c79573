"""DRS-based conversion of a file or a release: each DRS gets its tokens, and then its frames."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Literal

from ... import drs as notations
from ...align.pronouns import find_pronouns
from ...drs import Anchor, Drs, Kind, Notation, Release, infer_release
from ...drs.formats.comments import recover_text
from ...drs.graph import Graph
from ...errors import InputError
from ...files import STANDARD_STREAM, StrPath, read_lines, read_texts
from ...lang import Lang, load_lang
from ..formats import layers, tsv
from ..frames import Labelling
from ..tokens import PLACEHOLDER, from_words
from . import conversion as drs_conversion
from .guessing import is_another_text
from .layer_search import LayerSearch
from .sbn_tokens import tokenise

MAX_TOKENS = 5_000
MAX_CLAUSES = 30_000
DRSS_TO_INFER_RELEASE = 500
IDS_SUFFIX, TEXTS_SUFFIX = ".path", ".1"

Outcome = Labelling | InputError


def convert(
    path: StrPath,
    layers_path: StrPath | None = None,
    ids_path: StrPath | None = None,
    lang: Lang | Callable[[list[Drs]], Lang] | None = None,
    texts_path: StrPath | None = None,
) -> Iterator[Outcome]:
    """Yield each converted document, and the error of each that had to be skipped.

    `path` holds anchored clauses, SBN or the paper's TSV, or is the folder of a release. For SBN
    without ids or texts, `ids_path` and `texts_path` have one a line; by default, a `.path` and a
    `.1` file beside it do. `lang` may be a function that tells the language from the first DRSs.
    """
    if Path(path).is_dir():
        drss = notations.load(
            path, notation=Notation.CLAUSES, lang=lang.code if isinstance(lang, Lang) else None
        )
    else:
        is_pipe = not Path(path).is_file() or f"{path}" == STANDARD_STREAM
        lines = read_lines(path)
        held = list(lines) if is_pipe else []  # a pipe can be read only once
        rest = chain(held, lines)
        first = next((line for line in rest if line[1].strip()), (0, ""))
        if tsv.is_row(first[1]):
            for sentence in tsv.parse(chain([first], rest), path):
                yield tsv.to_labelling(sentence, path=path)
            return
        drss = _parse(held, path) if is_pipe else notations.load(path)
    sample = list(islice(drss, DRSS_TO_INFER_RELEASE))
    drss = chain(sample, drss)
    if not any(drs.id or drs.text or drs.notation is Notation.CLAUSES for drs in sample):
        ids_path = ids_path or _beside(path, IDS_SUFFIX)
        texts_path = texts_path or _beside(path, TEXTS_SUFFIX)
    if texts_path:
        drss = _completed(drss, texts_path, "text")
        drss = chain(sample := list(islice(drss, DRSS_TO_INFER_RELEASE)), drss)
    _check_usable(sample, path, has_layers=layers_path is not None)
    search = LayerSearch(layers_path) if layers_path else None
    release = infer_release(sample)
    lang = lang(sample) if callable(lang) else lang or load_lang()
    for drs in _completed(drss, ids_path, "id") if ids_path else drss:
        try:
            yield _convert_drs(drs, search, release, lang)
        except InputError as error:
            yield InputError(error.cause, drs.path or path, error.line or drs.line)


def _parse(lines: list[tuple[int, str]], path: StrPath) -> Iterator[Drs]:
    try:
        yield from notations.loads("".join(line + "\n" for _, line in lines))
    except InputError as error:
        raise InputError(error.cause, path, error.line) from None


def _check_usable(sample: list[Drs], path: StrPath, has_layers: bool) -> None:
    written = [drs for drs in sample if drs.clauses or drs.faults]
    if not written:
        raise InputError("there is no DRS here", path)
    is_sbn = written[0].notation is Notation.SBN
    if not any(_places(drs) or (is_sbn and (has_layers or drs.text)) for drs in written):
        raise InputError(_lack_of_anchors(written[0]), path)


def _beside(path: StrPath, suffix: str) -> str | None:
    other = os.path.splitext(path)[0] + suffix
    return other if other != os.fspath(path) and os.path.isfile(other) else None


def _completed(drss: Iterable[Drs], path: StrPath, field: Literal["id", "text"]) -> Iterator[Drs]:
    """Each DRS with its line of the file, unless it has that field already."""
    counts = [0, 0]
    for drs, line in zip_longest(drss, read_texts(path)):
        counts = [counts[0] + (drs is not None), counts[1] + (line is not None)]
        if drs is not None and line is not None:
            value = getattr(drs, field) or line.strip()
            yield drs._replace(id=value) if field == "id" else drs._replace(text=value)
    if counts[0] != counts[1]:
        raise InputError(f"there are {counts[1]} {field}s for {counts[0]} DRSs", path)


def _lack_of_anchors(drs: Drs) -> str:
    if drs.notation is Notation.SBN:
        return "this SBN has neither anchors nor text: give --text, or its layer file with --layers"
    return "these clauses have no anchors, such as '% jumped [3...9]'"


def _convert_drs(
    drs: Drs, search: LayerSearch | None, release: Release | None, lang: Lang
) -> Labelling:
    if drs.faults:
        raise InputError(drs.faults[0].cause, line=drs.faults[0].line)
    for clause in drs.clauses:
        arity = 1 if clause.kind is Kind.REF else 2
        if clause.kind is not Kind.RELATION and len(clause.args) != arity:
            raise InputError(f"{clause.name} has too few or too many arguments", line=clause.line)
    if len(drs.clauses) > MAX_CLAUSES:
        raise InputError(f"the DRS has more than {MAX_CLAUSES:,} clauses")
    document = search.find(drs) if search else None
    if search and not document and not (drs.text or _places(drs)):
        lack = f"the id {drs.id}" if drs.id else "these concepts, or several have; use --ids"
        raise InputError(f"no document of {search.path} has {lack}")
    drs, labelling = lay_out(drs, document, lang)
    if len(labelling.tokens) > MAX_TOKENS:
        raise InputError(f"the document has more than {MAX_TOKENS:,} tokens")
    converted = drs_conversion.convert(drs, labelling, lang, release)
    if drs.notation is Notation.SBN and not (document or _places(drs) or converted.frames):
        pronouns = find_pronouns(converted.tokens, None, lang).values()
        spoken = {*converted.tags["concept"], *(pronoun.symbol for pronoun in pronouns)}
        referents = Graph(drs.clauses).referents.values()
        if is_another_text(referents, lambda one: (one.participant or one.concept) in spoken, lang):
            raise InputError(f"its concepts are not those of its text, read as {lang.name}")
    return converted


def _places(drs: Drs) -> list[Anchor]:
    """The words of a clause file or the chunks of SBN, in the order of the text."""
    anchors = {*drs.loose_anchors, *(place for clause in drs.clauses for place in clause.anchors)}
    written = (place for place in anchors if place.word not in ("", PLACEHOLDER))
    return sorted(written, key=lambda place: (place.start, place.end, place.word))


def lay_out(drs: Drs, document: layers.Document | None, lang: Lang) -> tuple[Drs, Labelling]:
    """The document's tokens, with tags if it has layers, and the DRS with anchors into them."""
    places = _places(drs)
    if drs.notation is Notation.SBN and document:
        moves: dict[Anchor, Anchor] = {}  # the layers say more than chunks do
        labelling = document.labelling(drs.text)
    elif places:
        labelling = from_words([place.word for place in places], drs.text or recover_text(places))
        spans = (labelling.char_span(i, i + 1) for i in range(len(places)))
        moves = {old: Anchor(old.word, *span) for old, span in zip(places, spans, strict=True)}
        if drs.notation is Notation.SBN:
            labelling = tokenise(labelling.text, drs, lang)
        elif document and (tagged := document.labelling(labelling.text)).text == labelling.text:
            labelling = tagged
    elif drs.notation is Notation.SBN and drs.text:
        moves, labelling = {}, tokenise(drs.text, drs, lang)
    else:
        raise InputError(_lack_of_anchors(drs))
    labelling.id = drs.id or labelling.id
    clauses = [
        clause._replace(anchors=tuple(moves[old] for old in clause.anchors if old in moves))
        for clause in drs.clauses
    ]
    return drs._replace(clauses=tuple(clauses)), labelling
