"""Tokens for SBN that comes without layers."""

import re
from collections.abc import Iterable
from functools import cache

from ...drs import Drs, Kind
from ...drs.model import unquote
from ...lang import Lang
from ...lang.spelling import fingerprint, straighten
from ..frames import Labelling

MAX_COMPOUND = 12  # tokens
_LONGEST_WORD = 50  # letters, at the start of a compound


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + ("|".join(map(re.escape, words)) or "(?!)") + ")"


@cache
def _token_pattern(lang: Lang) -> re.Pattern[str]:
    clitic = _any_of(lang.words.clitics) + r"\b"
    elision = _any_of(lang.words.elisions) + r"(?:(?<=')|\b)"
    letters = rf"(?:(?!{clitic})\w)+"
    word = rf"{letters}(?:(?:[-.]|(?<=\d)[,:]|(?!{clitic})'){letters})*"
    abbreviation = rf"(?:[a-z]\.){{2,}}|{_any_of(lang.words.abbreviations)}\."
    return re.compile(rf"(?<=\w){clitic}|{elision}|{abbreviation}|{word}|\S", re.IGNORECASE)


def split_words(text: str, lang: Lang) -> Labelling:
    """Split at spaces, punctuation, clitics and elisions."""
    spans = [match.span() for match in _token_pattern(lang).finditer(straighten(text))]
    return Labelling(text, [text[start:end] for start, end in spans], [start for start, _ in spans])


def tokenise(text: str, drs: Drs, lang: Lang) -> Labelling:
    """Split as the PMB does: clitics stand alone, and a name or a compound is one token."""
    compounds = [
        unquote(clause.args[-1]) if clause.name == "Name" else clause.name
        for clause in drs.clauses
        if clause.name == "Name" or (clause.kind is Kind.CONCEPT and clause.args[0][1] != "v")
    ]
    spellings = set(map(fingerprint, compounds))
    openings = {one[:size] for one in spellings for size in range(min(len(one), _LONGEST_WORD))}
    words = split_words(text, lang)
    spans = list(zip(words.offsets, words.token_ends(), strict=True))
    labelling = Labelling(text, [], [])
    first = 0
    while first < len(spans):
        start, end = spans[first]
        first += 1
        opening = text[start:end].lower()
        may_go_on = fingerprint(opening) in openings or lang.words.is_number(opening)
        following = spans[first : first + MAX_COMPOUND] if may_go_on else []
        for count, (begin, stop) in enumerate(following, first + 1):
            are_words = text[start].isalnum() and text[begin].isalnum()
            is_number = lang.words.is_number(text[start:stop].lower())
            spelled = spellings.intersection(lang.stems(fingerprint(text[start:stop])))
            spelled -= {fingerprint(text[start:begin])}  # the last word is no mere ending
            if are_words and (is_number or spelled):
                first, end = count, stop
        labelling.tokens.append(text[start:end])
        labelling.offsets.append(start)
    return labelling
