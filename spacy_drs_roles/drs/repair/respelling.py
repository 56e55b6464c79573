"""What a garbled token was meant to be."""

import re
from difflib import get_close_matches
from functools import lru_cache

from ...lang import wordnet

# For these the PMB hardly ever means WordNet's first sense.
_USUAL_SENSES = ("time.n.08", "male.n.02", "female.n.02", "country.n.02", "measure.n.02")
_GARBLED_CONCEPT = re.compile(
    r"([^\W\d][\w'-]*?)_?(?:\.([nvar])?\.?(\d{1,2})?|(?<=.)\.([nvar])\..*)?"
)
_LONGEST_WORD = 60
_SHORTEST_PART = 4


@lru_cache(maxsize=1 << 10)
def nearest_name(token: str, names: frozenset[str]) -> str | None:
    """The role, operator or relation of which this is a misspelling or a part."""
    if len(token) > _LONGEST_WORD:
        return None
    # Source is a role, and SOURCE a relation.
    ordered = sorted(names, key=lambda name: (name.isupper() == token.isupper(), -len(name), name))
    known = {name.lower(): name for name in ordered}
    word = token.lower()
    if word in known or len(word) < _SHORTEST_PART:
        return known.get(word)
    close = get_close_matches(word, known, n=1, cutoff=0.8) or sorted(
        (name for name in known if name.startswith(word) or name.endswith(word)), key=len
    )
    return known[close[0]] if close else None


def garbled_lemma(token: str) -> str | None:
    """The word of `time.08`, `kill.v` or `owl`."""
    found = len(token) <= _LONGEST_WORD and _GARBLED_CONCEPT.fullmatch(token)
    return found[1] if found else None


def restored_concept(token: str, likely_pos: str) -> str | None:
    """The concept that a garbled token stands for. A bare word must be in WordNet."""
    if not garbled_lemma(token) or not (found := _GARBLED_CONCEPT.fullmatch(token)):
        return None
    lemma, pos, number = found[1].lower(), found[2] or found[4], found[3]
    senses = [
        sense.name
        for sense in wordnet.senses(lemma)
        if pos in (None, sense.pos) and (len(number or "") < 2 or sense.name.endswith(number))
    ]
    if senses:
        return min(senses, key=lambda name: (name[-4] != likely_pos, name not in _USUAL_SENSES))
    if pos or number:
        return f"{lemma}.{pos or likely_pos}.{int(number or 0) or 1:02}"
    return None
