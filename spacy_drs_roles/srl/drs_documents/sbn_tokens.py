"""Tokens for SBN that comes without layers."""

import re
from functools import cache

from ...drs import Drs, Kind
from ...drs.model import unquote
from ...lang import Lang
from ..frames import Labelling
from ..tokens import fingerprint, straighten

MAX_COMPOUND = 12  # tokens


@cache
def _token_pattern(lang: Lang) -> re.Pattern[str]:
    clitic = "(?:" + "|".join(map(re.escape, lang.words.clitics)) + r")\b"
    letters = rf"(?:(?!{clitic})\w)+"
    word = rf"{letters}(?:(?:[-.]|(?<=\d)[,:]|(?!{clitic})'){letters})*"
    abbreviation = rf"(?:[a-z]\.){{2,}}|(?:{'|'.join(lang.words.abbreviations)})\."
    return re.compile(rf"(?<=\w){clitic}|{abbreviation}|{word}|\S", re.IGNORECASE)


def tokenise(text: str, drs: Drs, lang: Lang) -> Labelling:
    """Split as the PMB does: clitics stand alone, and a name or a compound is one token."""
    compounds = [
        unquote(clause.args[-1]) if clause.name == "Name" else clause.name
        for clause in drs.clauses
        if clause.name == "Name" or (clause.kind is Kind.CONCEPT and clause.args[0][1] != "v")
    ]
    spellings = set(map(fingerprint, compounds))
    spans = [match.span() for match in _token_pattern(lang).finditer(straighten(text))]
    labelling = Labelling(text, [], [])
    first = 0
    while first < len(spans):
        start, end = spans[first]
        first += 1
        for count, (begin, stop) in enumerate(spans[first : first + MAX_COMPOUND], first + 1):
            are_words = text[start].isalnum() and text[begin].isalnum()
            is_number = lang.words.is_number(text[start:stop].lower())
            if are_words and (
                is_number or spellings & set(lang.stems(fingerprint(text[start:stop])))
            ):
                first, end = count, stop
        labelling.tokens.append(text[start:end])
        labelling.offsets.append(start)
    return labelling
