"""The personal pronouns of a text."""

from collections.abc import Sequence

from ..lang import Lang
from ..lang.spelling import plain
from ..lang.word_lists import SPEAKER, Case, Pronoun

GENDERS = frozenset(("male", "female"))


def find_pronouns(
    tokens: Sequence[str], semtags: Sequence[str | None] | None, lang: Lang
) -> dict[int, Pronoun]:
    """The pronouns by position. Semantic tags, where known, settle "her" and "mine"."""
    words = lang.words
    found = {}
    previous = ""
    for index, word in enumerate(map(plain, tokens)):
        if (previous, word) in words.exhortations:
            found[index] = Pronoun(SPEAKER, Case.OBJECT)
        elif pronoun := words.pronouns.get(word):
            semtag = semtags[index] if semtags else None
            if semtag == "HAS" and pronoun.case is Case.EITHER:
                found[index] = pronoun._replace(case=Case.POSSESSIVE)
            elif semtag not in ("CON", "NIL") or pronoun.case is Case.REFLEXIVE:
                found[index] = pronoun
        previous = word
    return found
