"""The words of a labelling."""

from collections.abc import Iterator
from functools import lru_cache

from ...lang import load_lang
from ...lang.word_lists import HEARER, PARTICIPANTS, SPEAKER, Case, Pronoun, WordLists
from ..frames import Labelling
from ..tokens import straighten

__all__ = ["HEARER", "PARTICIPANTS", "SPEAKER", "Case", "Pronoun"]


def english() -> WordLists:
    return load_lang().words


@lru_cache(maxsize=1 << 15)
def plain(token: str) -> str:
    return straighten(token).lower()


def stems(word: str) -> Iterator[str]:
    return load_lang().stems(word)


def tag(labelling: Labelling, name: str, index: int) -> str | None:
    values = labelling.tags.get(name)
    return values[index] if values else None


def layer_roles(labelling: Labelling, index: int) -> list[str]:
    return list(filter(None, (tag(labelling, "roles", index) or "").split(",")))


def find_pronouns(labelling: Labelling) -> dict[int, Pronoun]:
    """The personal pronouns by position. Semantic tags, where known, settle "her" and "mine"."""
    words = english()
    found = {}
    previous = ""
    for index, word in enumerate(map(plain, labelling.tokens)):
        if (previous, word) in words.exhortations:
            found[index] = Pronoun(SPEAKER, Case.OBJECT)
        elif pronoun := words.pronouns.get(word):
            semtag = tag(labelling, "semtag", index)
            if semtag == "HAS" and pronoun.case is Case.EITHER:
                found[index] = pronoun._replace(case=Case.POSSESSIVE)
            elif semtag not in ("CON", "NIL") or pronoun.case is Case.REFLEXIVE:
                found[index] = pronoun
        previous = word
    return found
