"""Finding the text and the labelling of each DRS of a file, without holding the file in memory."""

import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, zip_longest
from pathlib import Path

from ...drs import Drs, Layout, Release, infer_release, load
from ...drs.formats.layout import detect
from ...drs.pairing import spare_line
from ...errors import InputError
from ...files import STANDARD_STREAM, StrPath, read_lines, read_texts
from ...lang import load_lang
from ...lang.spelling import fingerprint
from ...srl.frames import Labelling
from .mismatch import MismatchCheck

# Gives a language's code, from the texts' source, the first texts and the first DRS's file.
ChooseLanguage = Callable[[str, Iterable[str], StrPath | None], str]

_LINES_TO_DETECT = 8
_DRSS_TO_SAMPLE = 1000


def _name(path: StrPath) -> str:
    return "standard input" if str(path) == STANDARD_STREAM else str(path)


@contextmanager
def rereadable(path: StrPath) -> Iterator[StrPath]:
    """A pipe can be read only once, so copy it to a file. Errors still name the pipe."""
    is_stdin = str(path) == STANDARD_STREAM
    if not is_stdin and (Path(path).is_file() or Path(path).is_dir()):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        source = sys.stdin.fileno() if is_stdin else path
        with open(source, "rb", closefd=not is_stdin) as pipe, open(copy, "wb") as file:
            shutil.copyfileobj(pipe, file)
        try:
            yield copy
        except InputError as error:
            if str(error.path) != str(copy):
                raise
            raise InputError(error.cause, path, error.line) from None


class _Finder[Item]:
    """Takes items from a stream by key. Only those that come early wait in memory."""

    def __init__(self, items: Iterable[Item], key: Callable[[Item], str | None]) -> None:
        self._items = iter(items)
        self._key = key
        self._waiting: dict[str | None, deque[Item]] = {}

    def take(self, key: str | None) -> Item | None:
        if early := self._waiting.get(key):
            if len(early) == 1:
                del self._waiting[key]
            return early.popleft()
        for item in self._items:
            if (found := self._key(item)) == key:
                return item
            self._waiting.setdefault(found, deque()).append(item)
        return None


class Documents:
    """The DRSs of a file, each with its text. Making one reads and checks the files once."""

    def __init__(
        self,
        drss: StrPath,
        texts: StrPath | None,
        names: tuple[str, str],
        choose: ChooseLanguage,
        folder_lang: str | None,
    ) -> None:
        self._drss = drss
        self._texts = texts
        self._folder_lang = folder_lang
        self.name, self._texts_name = names
        self._texts_are_drss = texts is not None and _holds_drss(texts)
        self._text_count = None if texts is None else sum(1 for _ in self._given_texts(texts))
        self.count = 0
        self._has_texts = texts is not None
        self.unpaired: dict[str, None] = {}  # the id or line of each DRS without text or roles
        first, documents = _peek(iter(self))
        found = (text for _, text in islice(documents, _DRSS_TO_SAMPLE) if text)
        self.lang = choose(self._texts_name, found, first[0].path if first else None)
        self.release: Release | None = infer_release(self._survey())

    def __iter__(self) -> Iterator[tuple[Drs, str | None]]:
        drss = load(self._drss, self._text_count, lang=self._folder_lang)
        if self._texts is None:
            return self._with_own_texts(drss)
        first_drs, drss = _peek(drss)
        first_text, texts = _peek(self._given_texts(self._texts))
        if first_drs and first_drs.id and first_text and first_text[0]:
            return self._by_id(drss, texts)
        return self._in_order(drss, (text for _, text in texts), self._texts_name, "texts")

    def require_texts(self) -> None:
        if self.count and not self._has_texts:
            cause = "these DRSs do not carry their texts; give them, one a line, with --text"
            raise InputError(cause, self.name)

    def with_roles(self, roles: Iterable[Labelling], name: str) -> Iterator[tuple[Drs, Labelling]]:
        """Pair by id if both sides have ids, else by the words, and without texts by position."""
        first, labellings = _peek(iter(roles))
        first_document, documents = _peek(iter(self))
        if first and first.id and first_document and first_document[0].id:
            return self._roles_by_id(documents, labellings, name)
        if not self._has_texts:
            return self._roles_in_order(documents, labellings, name)
        return self._roles_by_words(documents, labellings, name)

    def _survey(self) -> Iterator[Drs]:
        check = MismatchCheck(self._texts_name, self.name, load_lang(self.lang))
        mismatch = None
        for drs, text in self:
            self.count += 1
            self._has_texts |= text is not None
            if text is not None and not mismatch:
                try:
                    check.add(drs, text)
                except InputError as error:
                    mismatch = error  # unequal counts, if they follow, say more
            yield drs
        if mismatch:
            raise mismatch
        check.finish()
        self._require_a_partner(self._texts_name)

    def _given_texts(self, path: StrPath) -> Iterator[tuple[str | None, str]]:
        if not self._texts_are_drss:
            yield from ((None, text) for text in read_texts(path))
            return
        if not carries_texts(path, self._folder_lang):
            raise InputError("this file should give the texts, but has DRSs without any", path)
        yield from ((drs.id, drs.text or "") for drs in load(path, lang=self._folder_lang))

    def _with_own_texts(self, drss: Iterator[Drs]) -> Iterator[tuple[Drs, str | None]]:
        for drs in drss:
            if drs.text is None and self._has_texts and not drs.is_dummy:
                self._note_unpaired(drs)
            yield drs, drs.text

    def _by_id(
        self, drss: Iterator[Drs], texts: Iterator[tuple[str | None, str]]
    ) -> Iterator[tuple[Drs, str | None]]:
        finder = _Finder(texts, lambda pair: pair[0])
        for drs in drss:
            found = finder.take(drs.id)
            if not found:
                self._note_unpaired(drs)
            yield drs, found[1] if found else None

    def _note_unpaired(self, drs: Drs) -> None:
        self.unpaired[drs.id or f"line {drs.line}"] = None

    def _require_a_partner(self, name: str) -> None:
        if self.count and len(self.unpaired) == self.count:
            raise InputError(f"{self.name} and {name} have no document id in common")

    def _in_order[Item](
        self, drss: Iterator[Drs], items: Iterator[Item], name: str, what: str
    ) -> Iterator[tuple[Drs, Item]]:
        pairs = zip_longest(drss, items)
        for count, (drs, item) in enumerate(pairs):
            if drs is None or item is None:
                longer = count + 1 + sum(1 for _ in pairs)
                ours, theirs = (count, longer) if drs is None else (longer, count)
                counts = f"{self.name} has {ours} DRSs, but {name} has {theirs} {what}"
                if ours > theirs:
                    every = load(self._drss, lang=self._folder_lang)
                    counts += spare_line([*islice(every, 1), *deque(every, maxlen=1)])
                raise InputError(counts)
            yield drs, item

    def _roles_by_id(
        self, documents: Iterator[tuple[Drs, str | None]], roles: Iterator[Labelling], name: str
    ) -> Iterator[tuple[Drs, Labelling]]:
        finder = _Finder(roles, lambda labelling: labelling.id)
        check = MismatchCheck(name, self.name, load_lang(self.lang))
        for drs, text in documents:
            if labelling := finder.take(drs.id):
                self.unpaired.pop(labelling.id or "", None)
                check.add(drs, labelling.text)
            else:
                self._note_unpaired(drs)
            yield drs, labelling or Labelling(text or "", [], [])
        check.finish()
        self._require_a_partner(name)

    def _roles_in_order(
        self, documents: Iterator[tuple[Drs, str | None]], roles: Iterator[Labelling], name: str
    ) -> Iterator[tuple[Drs, Labelling]]:
        advice = ". If the roles are in another order, --text lets their words pair them"
        check = MismatchCheck(name, self.name, load_lang(self.lang), advice)
        drss = (drs for drs, _ in documents)
        for drs, labelling in self._in_order(drss, roles, name, "documents"):
            check.add(drs, labelling.text)
            yield drs, labelling
        check.finish()

    def _roles_by_words(
        self, documents: Iterator[tuple[Drs, str | None]], roles: Iterator[Labelling], name: str
    ) -> Iterator[tuple[Drs, Labelling]]:
        finder = _Finder(roles, lambda labelling: fingerprint(labelling.text))
        for number, (drs, text) in enumerate(documents, 1):
            labelling = finder.take(fingerprint(text)) if text else None
            if text and labelling is None:
                raise InputError(f"no document has the words of text {number}, {text[:60]!r}", name)
            yield drs, labelling or Labelling("", [], [])


def _peek[Item](items: Iterator[Item]) -> tuple[Item | None, Iterator[Item]]:
    first = list(islice(items, 1))
    return (first[0] if first else None), chain(first, items)


def _holds_drss(path: StrPath) -> bool:
    """Whether the texts are to be taken from gold DRSs, not from plain lines."""
    if Path(path).is_dir():
        return True
    lines = [line for _, line in islice(read_lines(path), _LINES_TO_DETECT)]
    # A line of prose may pass for a line of SBN without anchors, which has no texts to give.
    found = detect(lines, str(path))
    return found is not None and found.layout is not Layout.ONE_LINE


def carries_texts(path: StrPath, lang: str | None = None) -> bool:
    """Whether a file or folder of DRSs has their texts too. A pipe is not looked into."""
    if not (Path(path).is_file() or Path(path).is_dir()):
        return False
    return next((drs.text is not None for drs in load(path, lang=lang) if drs.clauses), False)


@contextmanager
def open_documents(
    drss: StrPath, texts: StrPath | None, choose: ChooseLanguage, folder_lang: str | None = None
) -> Iterator[Documents]:
    """`texts` has one document a line, or is a file or folder of DRSs that carry their texts.

    `folder_lang` chooses among the languages of a release's folder.
    """
    with rereadable(drss) as drss_copy:
        if texts is None:
            yield Documents(drss_copy, None, (_name(drss), _name(drss)), choose, folder_lang)
            return
        with rereadable(texts) as texts_copy:
            yield Documents(drss_copy, texts_copy, (_name(drss), _name(texts)), choose, folder_lang)
