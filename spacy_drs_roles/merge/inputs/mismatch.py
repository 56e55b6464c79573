"""Noticing that texts do not belong to their DRSs."""

import re
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from ...align.pronouns import GENDERS, find_pronouns
from ...align.shared_words import VAGUE_CONCEPTS
from ...drs import Drs, Kind
from ...drs.graph import Graph
from ...errors import InputError
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import PARTICIPANTS
from ...srl.frames import Labelling
from ..alignment.fits import likeness

_WORD = re.compile(r"[^\W\d_]+")
_STEM_LENGTH = 4
# A parser writes these without any word that spells them.
_IMPLICIT = {*VAGUE_CONCEPTS, "time", "be", "measure"}
_MIN_CLUES = 2
_BELONGS = 0.4
_MAX_LIKENESSES = 400
# Evidence for a mismatch from one document. Bad parses are rarely good parses of the next text.
_FOREIGN, _SHIFTED, _NATIVE = 1.0, 3.0, -1.5


class _Overlap(NamedTuple):
    found: int  # clues that the text has
    missing: int  # clues that it lacks, less one for each word that the lexicon does not know
    unused: int  # content words for which the DRS has no clue

    @property
    def share(self) -> float:
        return self.found / max(1, self.found + self.missing)


def _clues(drs: Drs) -> set[str]:
    """The first word of each concept and name that a text should have."""
    concept = Kind.CONCEPT
    names = [
        clause.name if clause.kind is concept else "".join(clause.args[1:])
        for clause in drs.clauses
        if (clause.kind is concept and clause.name not in _IMPLICIT) or clause.name == "Name"
    ]
    return {found[0].lower() for name in names if (found := _WORD.search(name))}


def _is_spelled(clues: set[str], text: str) -> bool:
    """The quick test, which settles most documents."""
    stems = {word[:_STEM_LENGTH] for word in _WORD.findall(text.lower())}
    return sum(clue[:_STEM_LENGTH] in stems for clue in clues) > len(clues) / 2


def _overlap(
    clues: set[str], tokens: Sequence[str], lang: Lang, predicted: Sequence[str | None] = ()
) -> _Overlap:
    """`predicted` has a labeller's concept for each token."""
    stems = {clue[:_STEM_LENGTH] for clue in clues}
    found: set[str] = set()
    unused, unknown = [], 0
    for index, translations in enumerate(lang.concepts(tokens)):
        word = plain(tokens[index])
        names = [*lang.lexicon.words.get(word, ()), *(name for name, _ in translations)]
        is_known = lang.spells_concepts or bool(names)
        names += filter(None, predicted[index : index + 1])
        spelled = (_WORD.search(name) for name in (word, lang.lemma(word), *names))
        if own := stems.intersection(one[0][:_STEM_LENGTH] for one in spelled if one):
            found |= own
        elif word.isalpha() and len(word) > 2 and not lang.words.is_closed_class(word):
            unknown += not is_known
            unused += [word] * is_known
    missing = [clue for clue in clues if clue[:_STEM_LENGTH] not in found]
    if len(missing) * len(unused) <= _MAX_LIKENESSES:
        alike = [(clue, word) for clue in missing for word in unused if likeness(clue, word)]
        missing = [clue for clue in missing if all(clue != one for one, _ in alike)]
        unused = [word for word in unused if all(word != one for _, one in alike)]
    return _Overlap(len(clues) - len(missing), max(0, len(missing) - unknown), len(unused))


def _overlap_with_text(clues: set[str], text: str, lang: Lang) -> _Overlap:
    if _is_spelled(clues, text):
        return _Overlap(len(clues), 0, 0)
    return _overlap(clues, _WORD.findall(text), lang)


def is_foreign(drs: Drs, labelling: Labelling, lang: Lang) -> bool:
    """Whether one DRS is evidently not its text's: each has much that the other lacks."""
    clues = _clues(drs)
    if not clues or _is_spelled(clues, labelling.text):
        return False
    found, missing, unused = _overlap(
        clues, labelling.tokens, lang, labelling.tags.get("concept", ())
    )
    if min(missing, unused) <= found:
        return False
    return missing + unused + _lacks_a_pronoun(drs, labelling.tokens, lang) >= 3 * found + 3


def _lacks_a_pronoun(drs: Drs, tokens: Sequence[str], lang: Lang) -> bool:
    known = {node.participant or node.concept for node in Graph(drs.clauses).nodes.values()}
    return any(
        known.isdisjoint((symbol, *lang.words.symbols.get(plain(tokens[token]), ())))
        for token, (symbol, _) in find_pronouns(tokens, None, lang).items()
        if symbol in PARTICIPANTS or symbol in GENDERS
    )


class MismatchCheck:
    """Takes the pairs in order, and raises once too many in a row have little in common.

    A few bad parses are no mismatch, and the longer the file, the longer a row chance can make.
    """

    def __init__(self, texts_name: str, drss_name: str, lang: Lang, advice: str = "") -> None:
        self.lang = lang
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
        overlap = _overlap_with_text(clues, text, self.lang) if len(clues) >= _MIN_CLUES else None
        if overlap is None or overlap.found + overlap.missing < _MIN_CLUES:
            return
        self._judged += 1
        if overlap.share >= _BELONGS:
            self._suspicion = max(0.0, self._suspicion + _NATIVE)
            return
        self._foreign += 1
        if not self._suspicion:
            self._first = self._count, drs, text
            self._first_of_all = self._first_of_all or self._first
        is_shifted = any(
            _overlap_with_text(*pair, self.lang).share > 1 - _BELONGS
            for pair in ((clues, previous_text), (previous_clues, text))
        )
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


def check_texts(
    pairs: Iterable[tuple[Drs, str]], texts_name: str, drss_name: str, lang: Lang
) -> None:
    check = MismatchCheck(texts_name, drss_name, lang)
    for drs, text in pairs:
        check.add(drs, text)
    check.finish()
