"""A labeller's mistakes, by the four sources that Bladier et al. (2021) name."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import Case, WordLists
from ...scoring.labelling import counted_frames
from ...srl.frames import Argument, Labelling
from .naming import role_name

_Fact = tuple[str, int, int]  # a role, and the tokens of its two ends

FREQUENT_ROLES = ("Theme", "Agent")
_SUBJECT_ROLES = (*FREQUENT_ROLES, "Causer", "Experiencer", "Patient", "Pivot")
_POSSESSOR_ROLES = ("User", "Owner", "Of", "PartOf", "Creator", "Consumer", "Player", "Bearer")


class ErrorSource(Enum):
    """Each value says what the source is, and which of the labeller's roles could show it."""

    OVERPREDICTED = ("Theme and Agent overpredicted", "Themes and Agents")
    EXTRA = ("extra roles", "roles")
    PREPOSITIONAL = ("prepositional phrases", "roles of prepositional phrases")
    POSSESSIVE = ("possessives", "roles of possessives")


class Judgement(NamedTuple):
    """Two words that the labeller or the gold joins. None says that a side has no role there."""

    first: str
    second: str
    predicted: str | None
    gold: str | None
    risks: tuple[ErrorSource, ...] = ()

    @property
    def is_right(self) -> bool:
        return self.predicted == self.gold

    @property
    def sources(self) -> list[ErrorSource]:
        """The sources that this mistake counts under; none if the role is right."""
        if self.is_right:
            return []
        ruled_out = ErrorSource.EXTRA if self.gold else ErrorSource.OVERPREDICTED
        return [source for source in self.risks if source is not ruled_out]

    def __str__(self) -> str:
        role = f"{self.predicted or 'no role'}({self.first}, {self.second})"
        return role if self.is_right else f"{role}, gold: {self.gold or 'no role'}"


def judge(predicted: Labelling, gold: Labelling, lang: Lang) -> list[Judgement]:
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
    guesses = _guesses(predicted, gold)
    wanted = {_fact(label, *pair) for pair, label in answers.items()}
    missed = {pair: label for pair, label in answers.items() if _fact(label, *pair) not in guesses}
    judgements = []
    for fact, (verb, one) in guesses.items():
        role, source, target = fact
        answer = None
        if fact in wanted:
            answer = role
        # The right role in the wrong direction is no confusion of names.
        elif (other := missed.get((verb, one.head))) and role_name(other) != role:
            answer = role_name(missed.pop((verb, one.head)))
        may_possess, is_clause = one.head in possessors, one.head in verbs
        risks = tuple(_risks(words, lang.words, verb, one, may_possess, is_clause))
        judgements.append(Judgement(tokens[source], tokens[target], role, answer, risks))
    for pair, label in missed.items():
        role, source, target = _fact(label, *pair)
        judgements.append(Judgement(tokens[source], tokens[target], None, role))
    return judgements


def _fact(label: str, predicate: int, head: int) -> _Fact:
    name = role_name(label)
    return (name, predicate, head) if name == label else (name, head, predicate)


def _guesses(predicted: Labelling, gold: Labelling) -> dict[_Fact, tuple[int, Argument]]:
    """The labeller's roles on the gold's words, less those that lie inside one concept."""
    heads = {verb: [one.head for one in roles] for verb, roles in gold.frames}
    taken = set(heads).union(*heads.values())
    guesses: dict[_Fact, tuple[int, Argument]] = {}
    for verb, arguments in counted_frames(predicted, gold):
        own = {one.head for one in arguments}
        for one in arguments:
            if one.head not in taken:
                # In "at 2:30 p.m.", either word stands for the time.
                phrase = range(min(one.start, one.head - 1), max(one.end, one.head + 2))
                free = [head for head in heads.get(verb, ()) if head in phrase and head not in own]
                one = one._replace(head=free[0]) if len(free) == 1 else one
            if one.head != verb:
                guesses.setdefault(_fact(one.label, verb, one.head), (verb, one))
    return guesses


def _risks(
    words: list[str],
    lists: WordLists,
    verb: int,
    argument: Argument,
    may_possess: bool,
    is_clause: bool,
) -> Iterator[ErrorSource]:
    if argument.label in FREQUENT_ROLES:
        yield ErrorSource.OVERPREDICTED
    yield ErrorSource.EXTRA
    if _is_possessive(words, lists, argument.head, may_possess):
        yield ErrorSource.POSSESSIVE
    elif not is_clause and _is_prepositional(words, lists, verb, argument):
        yield ErrorSource.PREPOSITIONAL


def _case(word: str, lists: WordLists) -> Case | None:
    pronoun = lists.pronouns.get(word)
    return pronoun.case if pronoun else None


def _is_possessive(words: list[str], lists: WordLists, head: int, may_possess: bool) -> bool:
    """`may_possess` settles "her" and "Tom's": the gold makes them the owner of a later word."""
    following = words[head + 1] if head + 1 < len(words) else ""
    case = _case(words[head], lists)
    is_marked = case is Case.EITHER or following in lists.genitive_markers
    return case is Case.POSSESSIVE or (is_marked and may_possess)


def _is_prepositional(words: list[str], lists: WordLists, verb: int, argument: Argument) -> bool:
    start = argument.start
    if argument.end - start == 1 and words[start] not in lists.prepositions:
        # Some labellers give only the head, so look for its preposition before it.
        start -= 1
        while start > 0 and (
            words[start] in lists.determiners or _case(words[start], lists) is Case.POSSESSIVE
        ):
            start -= 1
    return start >= 0 and start != verb and words[start] in lists.prepositions
