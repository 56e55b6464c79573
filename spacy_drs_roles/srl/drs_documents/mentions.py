"""The words that mention each referent, and which of them fills a role on the surface."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...align.index import nearest
from ...align.pronouns import GENDERS, find_pronouns
from ...drs import Drs, Kind, is_constant
from ...drs.graph import PARTICIPANTS, Graph, Node, is_link
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import HEARER, Case
from ..formats.layers import tag
from ..frames import Labelling
from ..tokens import is_word
from .anchoring import Anchors
from .guessing import may_be_dropped
from .times import time_words

# What speaks against a mention, counted in tokens of distance from the predicate.
OWN, COREFERENT, REPEATED, EQUATED, UNSURE = 0.0, 0.5, 5.0, 12.0, 14.0
_DOUBTFUL_CASE, _POSSESSIVE, _LONE_REFLEXIVE, _TAKEN = 8, 30, 70, 90
# What speaks for it.
_MARKED, _ATTESTED = 20, 60

_MARKER_REACH = 3


class Evidence(NamedTuple):
    """What is known of one role of one predicate, beyond the DRS."""

    predicate: int
    is_verb: bool
    is_tensed: bool
    markers: Collection[int]  # the words that bring the role: prepositions and possessives
    attested: Collection[int]  # the words of a span that another source gives this role
    taken: Collection[int]  # the predicate's fillers so far


class Mentions:
    def __init__(self, drs: Drs, labelling: Labelling, anchors: Anchors, lang: Lang) -> None:
        self.lang = lang
        self.drs = drs
        self.labelling = labelling
        self.anchors = anchors
        self.referents = Graph(drs.clauses).referents
        self.pronouns = find_pronouns(labelling.tokens, labelling.tags.get("semtag"), lang)
        self._pronoun_tokens = list(self.pronouns)
        self._own = {
            name: self._concept_words(referent)
            for name, referent in self.referents.items()
            if not referent.is_time
        }
        self._equals: dict[str, set[str]] = {}
        for clause, tokens in zip(drs.clauses, anchors, strict=True):
            if is_link(clause) and clause.name in ("EQU", "Role"):
                self._equate(*clause.args)
            elif clause.kind is Kind.REF and not self.may_be_silent(name := clause.args[0]):
                words = [token for token in tokens if is_word(labelling.tokens[token])]
                self._own[name] = self.own(name) or words[:1]
        self._own |= time_words(drs, labelling, anchors, self.referents, self._own, lang)
        self.claimed = {token for tokens in self._own.values() for token in tokens}

    def referent(self, name: str) -> Node:
        """Of a constant or an unbound variable, nothing is known."""
        return self.referents.get(name) or Node(name)

    def own(self, name: str) -> list[int]:
        """The words that brought the referent's concept."""
        return self._own.get(name, [])

    def is_time(self, name: str) -> bool:
        return name in self.referents and self.referents[name].is_time

    def may_be_silent(self, name: str) -> bool:
        """Tense, the participants of the conversation and dropped subjects need no word."""
        if may_be_dropped(self.referent(name), self.lang):
            return True
        return self.is_time(name) or name == '"now"' or self._participant(name) is not None

    def _participant(self, name: str) -> str | None:
        referent = self.referents.get(name)
        if referent:
            return referent.participant
        return PARTICIPANTS.get(name)

    def _equate(self, *names: str) -> None:
        if not any(is_constant(name) or self.is_time(name) for name in names):
            group = set(names).union(*(self._equals.get(name, ()) for name in names))
            self._equals.update(dict.fromkeys(group, group))

    def _concept_words(self, referent: Node) -> list[int]:
        tokens = sorted({token for at in referent.positions for token in self.anchors[at]})
        if referent.pos == "v":
            return tokens[:1]  # "took place" has two anchors
        return [token for token in tokens if token + 1 not in tokens or token + 1 in self.pronouns]

    def _candidates(self, name: str, near: int) -> Iterator[tuple[int, float]]:
        """The words that may stand for the referent, each with the doubt about it."""
        yield from ((token, OWN) for token in self.own(name))
        names = sorted(self._equals.get(name, {name}))
        for other in names:
            for token in self.own(other):
                yield token, COREFERENT if token in self.pronouns else EQUATED
        participants = set(filter(None, map(self._participant, names)))
        lemmas = {self.referents[other].concept for other in names if other in self.referents}
        is_dropped = may_be_dropped(self.referent(name), self.lang) and not self.own(name)
        if self.is_time(name) or is_dropped or (is_constant(name) and not participants):
            return
        for token in nearest(self._pronoun_tokens, near):
            pronoun = self.pronouns[token]
            if participants or pronoun.symbol in PARTICIPANTS.values():
                if pronoun.symbol in participants:
                    yield token, REPEATED if self.own(name) else OWN
            elif len(GENDERS & {*lemmas, pronoun.symbol}) < 2:
                is_free = token not in self.claimed
                same = is_free and pronoun.symbol in lemmas & GENDERS
                if is_free or pronoun.case is Case.REFLEXIVE:
                    yield token, COREFERENT if same else UNSURE

    def filler(self, name: str, evidence: Evidence) -> int | None:
        """The mention that stands in this role, or None if the sentence has none."""
        candidates = list(self._candidates(name, evidence.predicate))
        is_repeat = any(token in evidence.taken for token, _ in candidates)
        options = []
        for token, doubt in candidates:
            cost = self._cost(token, doubt, evidence, is_repeat)
            if cost is not None and not self._is_addressee_of_command(name, token, evidence):
                options.append((cost, token))
        return min(options)[1] if options else None

    def _is_addressee_of_command(self, name: str, token: int, evidence: Evidence) -> bool:
        """The subject of "say what you want" is silent, though "you" is the hearer too."""
        return (
            evidence.is_verb
            and not (evidence.is_tensed or evidence.taken or evidence.markers)
            and token > evidence.predicate
            and token not in self.own(name)
            and self._participant(name) == HEARER
        )

    def _cost(self, token: int, doubt: float, evidence: Evidence, is_repeat: bool) -> float | None:
        case = self.pronouns[token].case if token in self.pronouns else None
        is_marked = self._is_marked(token, evidence.markers)
        is_attested = token in evidence.attested and case is not Case.POSSESSIVE
        is_reflexive = case is Case.REFLEXIVE and is_repeat
        if doubt == UNSURE and not (is_marked or is_attested or is_reflexive):
            return None
        cost = doubt + abs(token - evidence.predicate) + _TAKEN * (token in evidence.taken)
        cost -= _MARKED * is_marked + _ATTESTED * is_attested
        if case is Case.POSSESSIVE and evidence.is_verb and token not in evidence.markers:
            return cost + _POSSESSIVE if self._stands_alone(token) else None
        if case is Case.REFLEXIVE and not (is_repeat or is_marked):
            return cost + _LONE_REFLEXIVE
        is_late_subject = case is Case.SUBJECT and token > evidence.predicate
        looks_possessive = not is_marked and self._looks_possessive(token)
        return cost + _DOUBTFUL_CASE * (is_late_subject or looks_possessive)

    def _looks_possessive(self, token: int) -> bool:
        """Without layers, "her" before a content word probably is."""
        words = [plain(word) for word in self.labelling.tokens[token : token + 2]]
        return (
            tag(self.labelling, "semtag", token) is None
            and words[0] in self.lang.words.sometimes_possessive
            and any(
                is_word(word) and not self.lang.words.is_function_word(word) for word in words[1:]
            )
        )

    def _stands_alone(self, token: int) -> bool:
        """As in "the book is his"."""
        return not any(map(is_word, self.labelling.tokens[token + 1 : token + 2]))

    def _is_marked(self, token: int, markers: Collection[int]) -> bool:
        """Whether the role's word is this one, the 's after it, or a preposition before it."""
        if token in self.pronouns and self.pronouns[token].case is Case.POSSESSIVE:
            return token in markers
        return any(
            marker == token + 1
            if self._is_possessive_clitic(marker)
            else marker == token
            or (marker not in self.pronouns and 0 < token - marker <= _MARKER_REACH)
            for marker in markers
        )

    def _is_possessive_clitic(self, token: int) -> bool:
        semtag = tag(self.labelling, "semtag", token)
        return plain(self.labelling.tokens[token]).startswith("'") and semtag in ("HAS", None)
