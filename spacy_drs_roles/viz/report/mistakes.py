"""A labeller's mistakes, by the four sources that Bladier et al. (2021) name."""

import json
from collections.abc import Iterator
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...scoring.labelling import counted_frames
from ...srl.drs_documents.words import Case, english, plain
from ...srl.frames import Argument, Labelling

FREQUENT_ROLES = ("Theme", "Agent")
_SUBJECT_ROLES = (*FREQUENT_ROLES, "Causer", "Experiencer", "Patient", "Pivot")
_POSSESSOR_ROLES = ("User", "Owner", "Of", "PartOf", "Creator", "Consumer", "Player", "Bearer")


class Source(Enum):
    """Each value says what the source is, and which of the labeller's roles could show it."""

    OVERPREDICTED = ("Theme and Agent overpredicted", "Themes and Agents")
    EXTRA = ("extra roles", "roles")
    PREPOSITIONAL = ("prepositional phrases", "roles of prepositional phrases")
    POSSESSIVE = ("possessives", "roles of possessives")


class Judgement(NamedTuple):
    """Two words that the labeller or the gold joins. None says that a side has no role there."""

    predicate: str
    head: str
    predicted: str | None
    gold: str | None
    risks: tuple[Source, ...] = ()

    @property
    def sources(self) -> list[Source]:
        """The sources that this mistake counts under; none if the role is right."""
        if self.predicted == self.gold:
            return []
        ruled_out = Source.EXTRA if self.gold else Source.OVERPREDICTED
        return [source for source in self.risks if source is not ruled_out]

    def __str__(self) -> str:
        role = f"{self.predicted or 'no role'}({self.predicate}, {self.head})"
        return role if self.predicted == self.gold else f"{role}, gold: {self.gold or 'no role'}"


@cache
def _words() -> dict[str, list[str]]:
    return json.loads((files("spacy_drs_roles") / "data" / "report.json").read_bytes())


def judge(predicted: Labelling, gold: Labelling) -> list[Judgement]:
    """Compare the roles of one document, pair of words by pair of words."""
    tokens = gold.tokens
    words = list(map(plain, tokens))
    answers = {(verb, one.head): one.label for verb, roles in gold.frames for one in roles}
    possessors = {
        head for (noun, head), label in answers.items() if noun > head and label in _POSSESSOR_ROLES
    }
    # In "want to go", `to` is no preposition.
    verbs = {
        verb
        for (verb, head), label in answers.items()
        if label in _SUBJECT_ROLES and head < verb - 1
    }
    judgements = []
    missed = dict(answers)
    for verb, arguments in counted_frames(predicted, gold):
        for one in arguments:
            missed.pop((verb, one.head), None)
            risks = tuple(_risks(words, verb, one, one.head in possessors, one.head in verbs))
            answer = answers.get((verb, one.head))
            judgements.append(Judgement(tokens[verb], tokens[one.head], one.label, answer, risks))
    for (verb, head), label in missed.items():
        judgements.append(Judgement(tokens[verb], tokens[head], None, label))
    return judgements


def _risks(
    words: list[str], verb: int, argument: Argument, may_possess: bool, is_clause: bool
) -> Iterator[Source]:
    if argument.label in FREQUENT_ROLES:
        yield Source.OVERPREDICTED
    yield Source.EXTRA
    if _is_possessive(words, argument.head, may_possess):
        yield Source.POSSESSIVE
    elif not is_clause and _is_prepositional(words, verb, argument):
        yield Source.PREPOSITIONAL


def _case(word: str) -> Case | None:
    pronoun = english().pronouns.get(word)
    return pronoun.case if pronoun else None


def _is_possessive(words: list[str], head: int, may_possess: bool) -> bool:
    """`may_possess` settles "her" and "Tom's": the gold makes them the owner of a later word."""
    following = words[head + 1] if head + 1 < len(words) else ""
    case = _case(words[head])
    is_marked = case is Case.EITHER or following in _words()["genitive_markers"]
    return case is Case.POSSESSIVE or (is_marked and may_possess)


def _is_prepositional(words: list[str], verb: int, argument: Argument) -> bool:
    start = argument.start
    if argument.end - start == 1 and words[start] not in _words()["prepositions"]:
        # Some labellers give only the head, so look for its preposition before it.
        start -= 1
        while start > 0 and (
            words[start] in _words()["determiners"] or _case(words[start]) is Case.POSSESSIVE
        ):
            start -= 1
    return start >= 0 and start != verb and words[start] in _words()["prepositions"]
