"""Repairing a DRS with its text: the labeller says what the broken parts were meant to be."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..align.anchors import anchored_tokens
from ..drs import Clause, Drs, Release
from ..drs.formats.sbn import is_concept
from ..drs.graph import NAME_ROLE, Graph, Node
from ..drs.inverses import orient
from ..drs.repair import Advisor, Repaired, repair
from ..drs.repair.respelling import garbled_lemma, restored_concept
from ..drs.repair.sbn_lexing import bare_name
from ..lang import Lang
from ..lang.spelling import fingerprint
from ..srl.frames import Labelling, scored_pairs
from .alignment import NOWHERE, Alignment
from .alignment.beliefs import Beliefs
from .alignment.fits import SYMBOL, KeyedWords
from .inputs.mismatch import is_foreign

_REACH = 12  # tokens from where a referent's word is expected
_LONGEST_NAME = 8  # in tokens
_LIKELY = 0.5


def repair_with_text(
    drs: Drs, labelling: Labelling, lang: Lang, release: Release | None = None
) -> Repaired:
    if is_foreign(drs, labelling, lang):
        return repair(drs, release)
    return repair(drs, release, TextAdvisor(drs, labelling, lang))


class TextAdvisor(Advisor):
    def __init__(self, drs: Drs, labelling: Labelling, lang: Lang) -> None:
        self.drs, self.labelling, self.lang = drs, labelling, lang
        self.tokens = labelling.tokens
        self.used: set[int] = set()  # the words that an answer has given to a referent

    def study(self, clauses: Sequence[Clause]) -> None:
        self.graph = Graph(clauses)
        self.beliefs = Beliefs(scored_pairs(self.labelling), len(self.tokens))
        words = KeyedWords.of(self.labelling, self.lang)
        anchors = anchored_tokens(self.drs, self.labelling)
        self.alignment = Alignment(self.graph, words, self.beliefs, anchors)
        # For each referent, the word of the last one before it that surely has one.
        self.previous: dict[str, int] = {}
        token = NOWHERE
        for variable, node in self.graph.nodes.items():
            self.previous[variable] = token
            if not node.is_time and self._is_sure(node):
                token = self.alignment.token(node)

    def support(self, label: str, source: str, target: str) -> float | None:
        first, second = self._token(source), self._token(target)
        if NOWHERE in (first, second) or first == second or not self.beliefs.linked[first]:
            return None
        role, is_inverse = orient(label)
        roles = self.beliefs.roles.get((second, first) if is_inverse else (first, second), {})
        # That two words are linked at all counts too: a later edit may mend the label.
        return (self.beliefs.linked[first].get(second, 0.0) + 2 * roles.get(role, 0.0)) / 3

    def role(self, source: str, target: str) -> str | None:
        roles = self.beliefs.roles.get((self._token(source), self._token(target)), {})
        return next((role for role, probability in roles.items() if probability > _LIKELY), None)

    def name(self, referent: str, beginning: str) -> str | None:
        start = fingerprint(beginning)
        runs = [self._name_at(token) for token in self._near(referent) if self._may_name(token)]
        runs = [run for run in runs if fingerprint(self._text(run)).startswith(start)] or [
            run for run in runs if not self._is_named(run) and not self._may_name(run.start - 1)
        ]
        # A name begins at its first word.
        for run in sorted(runs, key=lambda run: self._may_name(run.start - 1))[:1]:
            self.used.update(run)
            return self._text(run)
        return None

    def concept(self, referent: str, beginning: str) -> str | None:
        lemma = garbled_lemma(beginning) or beginning
        for token in self._near(referent):
            others = {*self.alignment.mentioned[token]} - {self.graph.nodes[referent]}
            concept = None if any(map(self._is_sure, others)) else self._concept(token)
            if concept and concept.startswith(beginning if "." in beginning else lemma.lower()):
                self.used.add(token)
                return concept
        return None

    def filler(self, label: str, source: str) -> str | None:
        word = self._token(source)
        if word == NOWHERE:
            return None
        role, is_inverse = orient(label)
        options = []
        for head, linked in self.beliefs.linked[word].items():
            roles = self.beliefs.roles.get((head, word) if is_inverse else (word, head))
            if roles and linked > _LIKELY and self._is_free(head):
                options.append((roles.get(role, 0.0), linked, -head))
        if not options:
            return None
        head = -max(options)[2]
        concept = self._concept(head)
        self.used.add(head)
        if not concept or not self._may_name(head) or concept.startswith(self.tokens[head].lower()):
            return concept
        first = head
        while head - first < _LONGEST_NAME and self._may_name(first - 1):
            first -= 1
        name = bare_name(self._text(self._name_at(first)))
        return f'{concept} {NAME_ROLE} "{name}"' if name else concept

    def _token(self, variable: str) -> int:
        """A referent's word. Tense has none that the labeller gives a role."""
        node = self.graph.nodes.get(variable)
        return NOWHERE if node is None or node.is_time else self.alignment.token(node)

    def _is_sure(self, node: Node) -> bool:
        token = self.alignment.token(node)
        return token != NOWHERE and self.alignment.fit(node, token) >= SYMBOL

    def _is_free(self, token: int) -> bool:
        return token not in self.used and not self.alignment.mentioned[token]

    def _near(self, referent: str) -> Iterator[int]:
        """The tokens where a referent's word may be, the likeliest first."""
        place = self.previous[referent] + 1
        ahead = range(place, min(place + _REACH, len(self.tokens)))
        behind = range(place - 1, max(place - _REACH // 2, -1), -1)
        return (token for token in (*ahead, *behind) if token not in self.used)

    def _concept(self, token: int) -> str | None:
        word = self.tokens[token].lower()
        if (sense := self.labelling.sense(token)) or self.lang.words.is_function_word(word):
            return sense if sense and is_concept(sense) else None
        pos = (self.alignment.words.senses[token] or "n")[0]
        return restored_concept(self.lang.lemma(word), pos) if self.lang.spells_concepts else None

    def _may_name(self, token: int) -> bool:
        """Whether the word is capitalised, and neither a function word nor another's concept."""
        if not 0 <= token < len(self.tokens) or not self.tokens[token][:1].isupper():
            return False
        word, known = self.tokens[token].lower(), self.lang.words
        is_first = token == 0 or not self.tokens[token - 1][:1].isalnum()
        if word in known.pronouns or (is_first and known.is_function_word(word)):
            return False
        return not any(
            NAME_ROLE not in node.constants and node.concept in (word, self.lang.lemma(word))
            for node in self.alignment.mentioned[token]
        )

    def _name_at(self, start: int) -> range:
        end = start + 1
        while end - start < _LONGEST_NAME and self._may_name(end):
            end += 1
        return range(start, end)

    def _is_named(self, run: range) -> bool:
        return any(fingerprint(self.tokens[token]) in self._name_words for token in run)

    @cached_property
    def _name_words(self) -> set[str]:
        names = (node.constants.get(NAME_ROLE, "") for node in self.graph.nodes.values())
        return {fingerprint(word) for name in names for word in name.split()}

    def _text(self, run: range) -> str:
        return self.labelling.text[slice(*self.labelling.char_span(run.start, run.stop))]
