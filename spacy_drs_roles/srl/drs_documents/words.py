"""What DRS-based conversion knows of English, from `data/conversion.json`."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from ..frames import Labelling
from ..tokens import straighten

SPEAKER = "speaker"
HEARER = "hearer"
PARTICIPANTS = (SPEAKER, HEARER)


class Case(StrEnum):
    SUBJECT = "subject"
    OBJECT = "object"
    EITHER = "either"
    POSSESSIVE = "possessive"
    STANDALONE = "standalone"  # mine, yours
    REFLEXIVE = "reflexive"


class Pronoun(NamedTuple):
    symbol: str  # speaker, hearer, male, female, person or entity
    case: Case


class Words(NamedTuple):
    pronouns: dict[str, Pronoun]
    exhortations: frozenset[tuple[str, ...]]  # "let 's": the second word is the speaker
    clitics: tuple[str, ...]
    endings: tuple[tuple[str, str], ...]  # each with what it replaced in the lemma
    abbreviations: tuple[str, ...]
    sometimes_possessive: frozenset[str]
    expletives: frozenset[str]
    postpositions: frozenset[str]
    time_units: tuple[str, ...]
    time_words: frozenset[str]
    symbols: dict[str, list[str]]  # by word, where the lemma does not give them
    semtags: dict[str, list[str]]  # by word, for function words

    def is_function_word(self, word: str) -> bool:
        return word in self.semtags or word in self.expletives or word in self.time_words


def _by_word(groups: Iterable[tuple[str, list[str]]]) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for value, members in groups:
        for word in members:
            table.setdefault(word, []).append(value)
    return table


@cache
def english() -> Words:
    data = json.loads((files("spacy_drs_roles") / "data" / "conversion.json").read_bytes())
    numbered = [
        (str(number), names.split())
        for series in (data["months"], data["numbers"])
        for number, names in enumerate(series, 1)
    ]
    return Words(
        {
            word: Pronoun(symbol, Case(case))
            for symbol, cases in data["pronouns"].items()
            for case, members in cases.items()
            for word in members
        },
        frozenset(map(tuple, data["exhortations"])),
        tuple(data["clitics"]),
        tuple((ending, replaced) for ending, replaced in data["endings"]),
        tuple(data["abbreviations"]),
        frozenset(data["sometimes_possessive"]),
        frozenset(data["expletives"]),
        frozenset(data["postpositions"]),
        tuple(data["time_units"]),
        frozenset(data["time_words"]),
        _by_word([*data["symbols"].items(), *numbered]),
        _by_word(data["semtags"].items()),
    )


@lru_cache(maxsize=1 << 15)
def plain(token: str) -> str:
    return straighten(token).lower()


def stems(word: str) -> Iterator[str]:
    """The word, and what it would be without each regular ending."""
    yield word
    for ending, replaced in english().endings:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            yield stem + replaced
            if stem[-1] == stem[-2]:
                yield stem[:-1]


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
