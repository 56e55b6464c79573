"""Edits of a name that is not the text's, with the evidence for and against each."""

from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from ...drs import Change, Clause, Link, Notation
from ...drs.graph import NAME_ROLE, Node
from ...drs.model import unquote
from ...lang import Lang, wordnet
from ...lang.spelling import fingerprint
from ...srl.frames import Labelling
from ..alignment import NOWHERE, Alignment
from ..edits import NAME, Edit
from ..passages import Passage
from ..steps import Proposal, Step
from .evidence import LONG_SENTENCE, excess_length

_REACH = 12  # tokens on each side of the referent's word
_CONTEXT = 300  # tokens on each side of a passage, in which its names may have been given
_MAX_WORDS = 8
_MAX_LETTERS = 100
_ALIKE = 0.5


class _Renaming(NamedTuple):
    node: Node
    old: str
    new: str
    span: range  # the tokens of the new name
    is_whole: bool  # the span is all of a run of capitalised words
    alignment: Alignment
    is_sbn: bool

    @property
    def likeness(self) -> float:
        return _likeness(fingerprint(self.old), fingerprint(self.new))

    @property
    def is_nested(self) -> bool:
        shorter, longer = sorted(map(fingerprint, (self.old, self.new)), key=len)
        return shorter in longer

    def any_word(self, test: Callable[[int], object]) -> bool:
        return any(map(test, self.span))


_FEATURES: dict[str, Callable[[_Renaming], float]] = {
    "likeness": lambda e: 2 * e.likeness - 1,
    "nested": lambda e: e.is_nested,
    "same number of words": lambda e: _count_words(e.old) == _count_words(e.new),
    "whole run": lambda e: e.is_whole,
    "own word": lambda e: e.alignment.token(e.node) in e.span,
    "same concept": lambda e: e.any_word(lambda i: e.alignment.words.concepts[i] == e.node.concept),
    "other referent": lambda e: e.any_word(lambda i: {*e.alignment.mentioned[i]} - {e.node}),
    "first word": lambda e: e.span.start == 0,
    # The PMB gives "Dutch" the name of its country, and writes such a name in lower case.
    "word has old": lambda e: e.any_word(lambda i: e.alignment.words.spells(i, e.old)),
    "lower case": lambda e: e.is_sbn and e.old.islower(),
    "country": lambda e: e.node.concept == "country",
    "adjective": lambda e: e.any_word(
        lambda i: wordnet.lemmas(e.alignment.words.tokens[i].removesuffix("s"), "a")
    ),
    "plain noun": lambda e: e.span.stop == 1 and bool(wordnet.lemmas(e.new, "n")),
    "old in WordNet": lambda e: wordnet.is_lemma(_lemma(e.old)),
    LONG_SENTENCE: lambda e: excess_length(e.alignment.words.tokens, e.span.start),
    "SBN": lambda e: e.is_sbn,
    "bias": lambda e: 1.0,
}
NAME_FEATURES = tuple(_FEATURES)


def name_proposals(
    alignment: Alignment, passage: Passage, labelling: Labelling, lang: Lang
) -> Iterator[Proposal]:
    named = [
        (node, clause, key)
        for node in alignment.graph.nodes.values()
        if NAME_ROLE in node.constants
        for clause in node.conditions.values()
        if clause.name == NAME_ROLE and clause.args[1][0] == '"'
        if (key := fingerprint(clause.args[1]))
    ]
    if not named:
        return
    tokens, is_sbn = passage.words.tokens, passage.conventions.notation is Notation.SBN
    found = _occurrences(tokens, {key for _, _, key in named}, lang)
    if all(found.values()):
        return
    letters = list(map(fingerprint, tokens))
    taken = {token for spans in found.values() for span in spans for token in span}
    start, end = max(0, passage.start - _CONTEXT), passage.start + len(tokens) + _CONTEXT
    around = _occurrences(labelling.tokens[start:end], found.keys(), lang)
    for node, clause, key in named:
        if around[key] or node.variable in passage.guests:
            continue
        token = alignment.token(node)
        free = [
            each
            for each in _window(node, alignment)
            if each not in taken and _may_name(node, each, alignment, lang)
        ]
        runs = list(_runs(free))
        for span in _alternatives(key, token, runs, letters, taken):
            whole = range(passage.start + span.start, passage.start + span.stop)
            start, end = labelling.char_span(whole.start, whole.stop)
            words = labelling.text[start:end].split()
            old, new = (
                unquote(clause.args[1]),
                " ".join(words) if is_sbn else "~".join(words).lower(),
            )
            if '"' not in new:
                change = _Renaming(node, old, new, span, span in runs, alignment, is_sbn)
                features = [of(change) for of in _FEATURES.values()]
                needs = [clause, *((NAME, each) for each in whole)]
                yield Proposal(_step(clause, change, whole), needs, features)


def _occurrences(
    tokens: Sequence[str], names: Collection[str], lang: Lang
) -> dict[str, list[range]]:
    """Where the text has each name, whatever its case, spaces, punctuation and genitive."""
    found: dict[str, list[range]] = {name: [] for name in names}
    letters, longest = list(map(fingerprint, tokens)), max(map(len, names))
    initials = {name[0] for name in names}
    for start in (i for i, word in enumerate(letters) if word[:1] in initials):
        joined = ""
        for end in range(start, min(len(letters), start + 3 * _MAX_WORDS)):
            joined += letters[end]
            endings = [one for one in lang.words.genitive_markers if tokens[end].endswith(one)]
            for form in (joined, *(joined.removesuffix(fingerprint(one)) for one in endings)):
                if letters[end] and form in found:
                    found[form].append(range(start, end + 1))
            if len(joined) >= longest:
                break
    return found


def _window(node: Node, alignment: Alignment) -> range:
    """The tokens around the referent's word, or else around that of a referent tied to it."""
    nearby = map(alignment.token, (node, *(edge.other(node) for edge in node.edges)))
    middle = next((token for token in nearby if token != NOWHERE), 0)
    return range(max(0, middle - _REACH), min(len(alignment.words.tokens), middle + _REACH + 1))


def _may_name(node: Node, token: int, alignment: Alignment, lang: Lang) -> bool:
    """Whether the word is capitalised, and not just for being first or another referent's title."""
    words = alignment.words
    word = words.tokens[token]
    if not word[:1].isupper() or token in words.pronouns or word.lower() in lang.words.determiners:
        return False
    others = [other for other in alignment.mentioned[token] if other is not node]
    if any(NAME_ROLE not in one.constants and words.spells(token, one.concept) for one in others):
        return False
    return token > 0 or not lang.words.is_function_word(word.lower())


def _runs(tokens: Sequence[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(tokens), lambda pair: pair[1] - pair[0]):
        own = [token for _, token in run]
        yield range(own[0], own[-1] + 1)


def _alternatives(
    name: str, token: int, runs: list[range], letters: Sequence[str], taken: set[int]
) -> list[range]:
    """The words most like the name, and the capitalised ones at the referent's own word."""
    capitals = [each for run in runs for each in run]
    spans = [range(a, b + 1) for a in capitals for b in capitals if 0 <= b - a < _MAX_WORDS]
    spelled = {
        span: text
        for span in spans
        if taken.isdisjoint(span)
        and len(text := "".join(letters[i] for i in span)) < 2 * len(name) + 4
    }
    likeness = {span: _likeness(name, text) for span, text in spelled.items()}
    best = [
        span for span in sorted(likeness, key=likeness.__getitem__)[-1:] if likeness[span] >= _ALIKE
    ]
    return [*dict.fromkeys(best + [run for run in runs if token in run or len(runs) == 1])]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:_MAX_LETTERS], other[:_MAX_LETTERS]).ratio()


def _lemma(name: str) -> str:
    return name.lower().replace("~", "_").replace(" ", "_")


def _count_words(name: str) -> int:
    return _lemma(name).count("_") + 1


def _step(clause: Clause, change: _Renaming, tokens: range) -> Step:
    link = Link(NAME_ROLE, change.node.variable, f'"{change.new}"')
    words = tuple(change.alignment.words.tokens[i] for i in change.span)
    reason = f"the text has {' '.join(words)}, not {change.old}"
    edit = Edit(
        NAME, (Link(clause.name, *clause.args),), (link,), tuple(tokens), words, None, reason
    )
    return Step(edit, [Change(clause, link)])
