"""A language's closed word classes, from `words.json`. Words are in lower case."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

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


class WordLists(NamedTuple):
    pronouns: dict[str, Pronoun]
    exhortations: frozenset[tuple[str, ...]]  # "let 's": the second word is the speaker
    clitics: tuple[str, ...]
    endings: tuple[tuple[str, str], ...]  # each with what it replaced in the lemma
    abbreviations: tuple[str, ...]
    sometimes_possessive: frozenset[str]
    expletives: frozenset[str]
    prepositions: frozenset[str]
    postpositions: frozenset[str]
    determiners: frozenset[str]
    genitive_markers: frozenset[str]
    time_units: tuple[str, ...]
    time_words: frozenset[str]
    number_pattern: re.Pattern[str]
    subordinators: frozenset[str]  # open a clause of time or cause
    # English has none of the next five.
    silent_pronouns: frozenset[str]  # symbols that may have no word, as Italian's subjects
    elisions: tuple[str, ...]  # "l'": a token although no space follows
    particles: frozenset[str]  # of separable verbs
    infinitive_ending: str  # of those verbs
    compound_links: tuple[str, ...]  # what may stand between the parts of a compound
    symbols: dict[str, list[str]]  # by word, where the lemma does not give them
    semtags: dict[str, list[str]]  # by word, for function words

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> WordLists:
        numbered = [
            (str(number), names.split())
            for series in (data["months"], data["numbers"])
            for number, names in enumerate(series, 1)
        ]
        return cls(
            pronouns={
                word: Pronoun(symbol, Case(case))
                for symbol, cases in data["pronouns"].items()
                for case, members in cases.items()
                for word in members
            },
            exhortations=frozenset(map(tuple, data["exhortations"])),
            clitics=tuple(data["clitics"]),
            endings=tuple((ending, replaced) for ending, replaced in data["endings"]),
            abbreviations=tuple(data["abbreviations"]),
            sometimes_possessive=frozenset(data["sometimes_possessive"]),
            expletives=frozenset(data["expletives"]),
            prepositions=frozenset(data["prepositions"]),
            postpositions=frozenset(data["postpositions"]),
            determiners=frozenset(data["determiners"]),
            genitive_markers=frozenset(data["genitive_markers"]),
            time_units=tuple(data["time_units"]),
            time_words=frozenset(data["time_words"]),
            number_pattern=re.compile(data["number_pattern"]),
            subordinators=frozenset(data["subordinators"]),
            silent_pronouns=frozenset(data.get("silent_pronouns", ())),
            elisions=tuple(data.get("elisions", ())),
            particles=frozenset(data.get("particles", ())),
            infinitive_ending=data.get("infinitive_ending", ""),
            compound_links=tuple(data.get("compound_links", ())),
            symbols=_by_word([*data["symbols"].items(), *numbered]),
            semtags=_by_word(data["semtags"].items()),
        )

    def is_number(self, words: str) -> bool:
        """Whether this is one number in letters, such as "two hundred and twenty-one"."""
        return self.number_pattern.fullmatch(words) is not None

    def is_closed_class(self, word: str) -> bool:
        lists = self.pronouns, self.prepositions, self.determiners, self.symbols
        return self.is_function_word(word) or any(word in each for each in lists)

    def is_function_word(self, word: str) -> bool:
        return word in self.semtags or word in self.expletives or word in self.time_words


class CcgWords(NamedTuple):
    """The few words that CCG-based conversion must know, from `ccg.json`."""

    adverb_roles: dict[str, str]  # question words that stand for a prepositional phrase
    agent_markers: list[str]  # introduce the agent of a passive
    auxiliaries: list[str]  # symbols whose tag is a tense, not a time
    implied_roles: dict[str, str]  # of adverbs, by tag, by tag and part of speech, or by concept
    partitive_markers: list[str]
    quantities: list[str]  # symbols that measure what follows a partitive marker
    subject_control: list[str]  # verbs whose subject controls, although they have an object


def _by_word(groups: Iterable[tuple[str, list[str]]]) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for value, members in groups:
        for word in members:
            table.setdefault(word, []).append(value)
    return table
