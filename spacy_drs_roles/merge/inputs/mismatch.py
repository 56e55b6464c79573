"""Noticing that texts do not belong to their DRSs."""

import re
from collections.abc import Iterable
from math import log

from ...drs import Drs, Kind
from ...errors import InputError
from ...lang.spelling import plain
from ..lexicon import english_lexicon, lemma

_WORD = re.compile(r"[^\W\d_]+")
_STEM_LENGTH = 4
# A parser writes these without any word that spells them.
_IMPLICIT = {"time", "person", "entity", "male", "female", "be", "measure", "quantity", "location"}
_MIN_CLUES = 2
_BELONGS = 0.4
# Evidence for a mismatch from one document. Bad parses are rarely good parses of the next text.
_FOREIGN, _SHIFTED, _NATIVE = 1.0, 3.0, -1.5


def _clues(drs: Drs) -> set[str]:
    """The stems of the concepts and names that a text should spell."""
    concept = Kind.CONCEPT
    names = [
        clause.name if clause.kind is concept else clause.args[-1]
        for clause in drs.clauses
        if (clause.kind is concept and clause.name not in _IMPLICIT) or clause.name == "Name"
    ]
    return {found[0][:_STEM_LENGTH].lower() for name in names if (found := _WORD.search(name))}


def _share(clues: set[str], text: str) -> float:
    words = _WORD.findall(plain(text))
    found = clues.intersection(word[:_STEM_LENGTH] for word in words)
    if len(found) < _BELONGS * len(clues):
        known = english_lexicon().words
        concepts = (concept for word in words for concept in (lemma(word), *known.get(word, ())))
        found |= clues.intersection(concept[:_STEM_LENGTH] for concept in concepts)
    return len(found) / len(clues) if clues else 0.0


class MismatchCheck:
    """Takes the pairs in order, and raises once too many in a row have little in common.

    A few bad parses are no mismatch, and the longer the file, the longer a row chance can make.
    """

    def __init__(self, texts_name: str, drss_name: str, advice: str = "") -> None:
        self.texts_name = texts_name
        self.drss_name = drss_name
        self.advice = advice
        self._count = self._judged = self._foreign = 0
        self._suspicion = 0.0
        self._first: tuple[int, Drs, str] | None = None  # where the suspicion began
        self._first_of_all: tuple[int, Drs, str] | None = None
        self._previous: tuple[set[str], str] = (set(), "")

    def add(self, drs: Drs, text: str) -> None:
        self._count += 1
        clues = set() if drs.is_dummy else _clues(drs)
        (previous_clues, previous_text), self._previous = self._previous, (clues, text)
        if len(clues) < _MIN_CLUES:
            return
        self._judged += 1
        if _share(clues, text) >= _BELONGS:
            self._suspicion = max(0.0, self._suspicion + _NATIVE)
            return
        self._foreign += 1
        if not self._suspicion:
            self._first = self._count, drs, text
            self._first_of_all = self._first_of_all or self._first
        is_shifted = max(_share(clues, previous_text), _share(previous_clues, text)) > 1 - _BELONGS
        self._suspicion += _SHIFTED if is_shifted else _FOREIGN
        if self._first and self._suspicion > 6 + log(self._count):
            raise self._error(*self._first)

    def finish(self) -> None:
        """A short file has no room for a long row."""
        if self._first_of_all and self._foreign >= max(2, 2 * self._judged / 3):
            raise self._error(*self._first_of_all)

    def _error(self, number: int, drs: Drs, text: str) -> InputError:
        concepts = [c.name for c in drs.clauses if c.kind is Kind.CONCEPT and c.name != "time"]
        return InputError(
            f"these texts do not belong to the DRSs of {self.drss_name}: they are shifted, or from "
            f"another split. Text {number:,} is {text[:60]!r}, but DRS {number:,} "
            f"(line {drs.line:,}) is about {', '.join(concepts[:6])}{self.advice}",
            self.texts_name,
        )


def check_texts(pairs: Iterable[tuple[Drs, str]], texts_name: str, drss_name: str) -> None:
    check = MismatchCheck(texts_name, drss_name)
    for drs, text in pairs:
        check.add(drs, text)
    check.finish()
