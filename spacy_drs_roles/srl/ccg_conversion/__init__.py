"""CCG-based conversion of a release's derivations, or of the paper's TSV."""

import operator
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ...ccg import parse_tags
from ...ccg.brackets import read_column
from ...ccg.categories import parse_category
from ...ccg.derivations import Word
from ...errors import InputError
from ...files import StrPath, files_in, read_lines
from ...lang import DEFAULT_CODE, Lang, load_lang
from ...lang.spelling import straighten
from ..formats import layers, tsv
from ..frames import Frame, Labelling
from ..tokens import from_words
from .framing import is_silent, lay_out, to_frames, to_tags

SUFFIX = ".parse.tags"  # after the code of the language

Lines = Iterable[tuple[int, str]]
Outcome = Labelling | InputError

_FILE_NAME = re.compile(r"([a-z]{2})" + re.escape(SUFFIX))
_DOCUMENT_ID = re.compile(r"p\d+/d\d+")


def convert(
    path: StrPath, layers_path: StrPath | None = None, lang: Lang | None = None
) -> Iterator[Outcome]:
    """Yield each converted document, and the error of each derivation that had to be skipped.

    `path` is an `en.parse.tags` file, a folder with such files at any depth, or the paper's TSV,
    which needs the role lists in `layers_path`. Input that is none of these raises InputError.
    Without `lang`, the files' names give the language; of several, it is the default.
    """
    if os.path.isdir(path):
        yield from _convert_folder(Path(path), lang)
        return
    named = _FILE_NAME.fullmatch(Path(path).name)
    lang = lang or load_lang(named[1] if named else DEFAULT_CODE)
    lines = read_lines(path)
    first = next((line for line in lines if line[1].strip()), None)
    if first is None:
        raise InputError("the file holds no derivation", path)
    number, line = first
    if parse_tags.is_start(line):
        yield from _convert_facts(chain([first], lines), path, lang)
    elif not tsv.is_row(line) and layers_path is None:
        raise InputError(f"this is neither an en{SUFFIX} file nor the paper's TSV", path, number)
    elif layers_path is None:
        raise InputError("the TSV has no role lists: give its layer file with --layers", path)
    else:
        yield from _convert_tsv(chain([first], lines), path, _RoleLists(layers_path), lang)


def _convert_folder(folder: Path, lang: Lang | None) -> Iterator[Outcome]:
    paths = [path for path in files_in(folder) if _FILE_NAME.fullmatch(path.name)]
    codes = sorted({path.name.removesuffix(SUFFIX) for path in paths})
    if lang is None and len(codes) > 1 and DEFAULT_CODE not in codes:
        cause = f"this folder has several languages: {', '.join(codes)}; choose one with --lang"
        raise InputError(cause, folder)
    lang = lang or load_lang(codes[0] if len(codes) == 1 else DEFAULT_CODE)
    if lang.code not in codes:
        raise InputError(f"there is no {lang.code}{SUFFIX} in this folder or below it", folder)
    for path in paths:
        try:
            if path.name == lang.code + SUFFIX:
                yield from _convert_facts(read_lines(path), path, lang)
        except InputError as error:
            yield error
        except OSError as error:
            yield InputError(error.strerror or str(error), path)


def _convert_facts(lines: Lines, path: StrPath, lang: Lang) -> Iterator[Outcome]:
    """The sentences of a file are one document, unless their numbers start again."""
    name = "/".join(Path(os.path.abspath(path)).parts[-3:-1])
    identifier = name if _DOCUMENT_ID.fullmatch(name) else None
    words: list[Word] = []
    frames: list[Frame] = []
    is_empty, previous = True, -1

    def document() -> Iterator[Labelling]:
        if words:
            labelling = lay_out(words)
            labelling.frames, labelling.id = frames, identifier
            yield labelling

    for number, derivation in parse_tags.parse(lines):
        is_empty = False
        if number is not None:
            if number <= previous:
                yield from document()
                words, frames = [], []
            previous = number
        try:
            if isinstance(derivation, InputError):
                raise derivation
            frames += to_frames(derivation, lang, len(words))
            words += [word for word in derivation.words if not is_silent(word)]
        except InputError as error:
            yield InputError(error.cause, path, error.line)
    yield from document()
    if is_empty:
        yield InputError("the file holds no derivation", path)


class _RoleLists:
    """The sentences of a layer file, found by their words, since the TSV has no ids."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.index: dict[tuple[str, ...], list[tuple[layers.Document, list[layers.Token]]]] = {}
        for document in layers.load(path):
            for sentence in document.sentences:
                self.index.setdefault(_spelling(sentence), []).append((document, sentence))

    def add_to(self, tokens: list[layers.Token]) -> tuple[layers.Document, list[layers.Token]]:
        """The document that has these tokens, and the tokens with their role lists."""
        matches = self.index.get(_spelling(tokens))
        if not matches:
            raise InputError(f"no sentence of {self.path} has these tokens")

        def agreement(match: tuple[layers.Document, list[layers.Token]]) -> int:
            unlisted = (token._replace(roles=None) for token in match[1])
            return sum(map(operator.eq, tokens, unlisted))

        # One sentence can occur in several documents, each with its own annotation.
        document, listed = max(matches, key=agreement)
        return document, [a._replace(roles=b.roles) for a, b in zip(tokens, listed, strict=True)]


def _spelling(tokens: list[layers.Token]) -> tuple[str, ...]:
    return tuple(straighten(token.word) for token in tokens)


def _convert_tsv(
    lines: Lines, path: StrPath, role_lists: _RoleLists, lang: Lang
) -> Iterator[Outcome]:
    for block in _blocks(lines):
        try:
            for sentence in tsv.parse(block):
                yield _convert_rows(sentence, role_lists, lang)
        except InputError as error:
            yield InputError(error.cause, path, error.line or block[0][0])


def _blocks(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    """The rows of each sentence, so that a broken row costs no more than its sentence."""
    block: list[tuple[int, str]] = []
    for number, line in lines:
        if not line.strip():
            continue
        position = line.split(maxsplit=1)[0]
        if block and (position == "1" or (block[-1][0] < number - 1 and not position.isdigit())):
            yield block
            block = []
        block.append((number, line))
    yield block


def _convert_rows(sentence: tsv.Sentence, role_lists: _RoleLists, lang: Lang) -> Labelling:
    document, tokens = role_lists.add_to([row.token for row in sentence.rows])
    words = [
        Word(t.word, parse_category(t.category), t.roles or (), t.semtag, t.symbol, t.synset)
        for t in tokens
    ]
    derivation = read_column([row.derivation for row in sentence.rows], words, sentence.line)
    labelling = from_words(sentence.words, document.text)
    labelling.id = document.id
    labelling.frames = to_frames(derivation, lang, keep_silent=True)
    labelling.tags = to_tags(words)
    return labelling
