"""Edits of a concept's sense or lemma, with the evidence for and against each."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from math import log, log1p

from ...drs import Change, Concept, Link, Notation
from ...drs.graph import NAME_ROLE, TIME, Node
from ...lang import Lang, wordnet
from ...lang.spelling import fingerprint
from ...srl.frames import Distribution, Labelling
from ..alignment import MAX_MARGIN, NOWHERE, Alignment
from ..alignment.fits import SYMBOL
from ..edits import CONCEPT, SENSE, Edit
from ..lexicon import TOTAL, frame_key, role_key, role_prior, sense_keys
from ..passages import Passage
from ..steps import Features, Proposal, Step
from .evidence import LONG_SENTENCE, disputed_share, excess_length, log_odds

_WORTH_A_SENSE, _WORTH_A_CONCEPT = 0.15, 0.3
_REACH = 3  # tokens
_SEPARATOR = re.compile("[~_-]")


class _Reading:
    """A concept that a referent has or could have."""

    def __init__(self, name: str, node: Node, senses: Distribution, lang: Lang) -> None:
        self.name = name
        self.lemma, self.pos, self.number = name.rsplit(".", 2)
        self.concept = Concept(self.lemma, f"{self.pos}.{self.number}")
        self.entry = wordnet.sense(name)
        self.synset = wordnet.synset(name)
        self.probability = sum(p for other, p in senses if wordnet.synset(other) == self.synset)
        self.lemma_probability = sum(p for other, p in senses if other.startswith(f"{self.lemma}."))
        keys = sense_keys(*self.concept)
        _, self.lemma_count, self.count = (
            lang.lexicon.roles.get(key, {}).get(TOTAL, 0) for key in keys
        )
        self.is_first, self.familiarity = self.number == "01", log1p(self.count) / 3
        self.frames = lang.lexicon.frames.get(name, {}).get(frame_key(node, node.edges), 0)
        self.priors = [role_prior(keys, role_key(node, edge), lang) for edge in node.edges]


_OF_A_READING: dict[str, Callable[[_Reading], float]] = {
    "odds": lambda r: log_odds(r.probability),
    "probability": lambda r: r.probability,
    "lemma probability": lambda r: r.lemma_probability,
    "first sense": lambda r: r.is_first,
    "never seen": lambda r: not r.count,
    "familiarity": lambda r: r.familiarity,
    "lemma familiarity": lambda r: log1p(r.lemma_count) / 3,
    "share of lemma": lambda r: (r.count + 0.5) / (r.lemma_count + 1),
    "WordNet frequency": lambda r: log1p(r.entry.frequency if r.entry else 0) / 3,
    "polysemy": lambda r: log1p(sum(one.pos == r.pos for one in wordnet.senses(r.lemma))) / 2,
    "frame seen": lambda r: log1p(r.frames) / 2,
    "role prior": lambda r: sum(r.priors) / max(1, len(r.priors)),
    "several words": lambda r: "_" in r.lemma,
    "verb": lambda r: r.pos == "v",
    "noun": lambda r: r.pos == "n",
}


class _Rereading:
    """A change from one reading to another, at a word."""

    def __init__(
        self, node: Node, old: _Reading, new: _Reading, alignment: Alignment, passage: Passage
    ) -> None:
        self.node, self.old, self.new = node, old, new
        self.alignment, self.words = alignment, alignment.words
        self.token = alignment.token(node)
        self.is_guessed = alignment.fit(node, self.token) < SYMBOL - 1
        self.is_sbn = passage.conventions.notation is Notation.SBN
        self.entries = (old.entry, new.entry) if old.entry and new.entry else None

    def text_has(self, lemma: str) -> bool:
        """Whether words near the referent's own spell each part of the lemma."""
        near = range(
            max(0, self.token - _REACH), min(len(self.words.tokens), self.token + _REACH + 1)
        )
        return all(
            any(self.words.spells(i, part) for i in near) for part in _SEPARATOR.split(lemma)
        )

    def is_of_rare_word(self, lang: Lang) -> bool:
        """Whether the parser has rightly copied a word that WordNet lacks in any spelling."""
        old, word = self.old.lemma, self.words.tokens[self.token].lower()
        if wordnet.is_lemma(old) or fingerprint(old) == fingerprint(self.new.lemma):
            return False
        if NAME_ROLE in self.node.constants or self.token in self.words.pronouns:
            return False
        if "-" in old:
            return self.text_has(old)
        is_known = any(wordnet.lemmas(word, pos) for pos in wordnet.PARTS_OF_SPEECH)
        is_known |= word in lang.lexicon.words or bool(lang.concepts([word])[0])
        return old in lang.stems(word) and not is_known


_OF_AN_EDIT: dict[str, Callable[[_Rereading], float]] = {
    "no synset": lambda e: not e.old.entry,
    "no lemma": lambda e: not wordnet.is_lemma(e.old.lemma),
    "word has old": lambda e: e.words.spells(e.token, e.old.lemma),
    "text has old": lambda e: e.text_has(e.old.lemma),
    "text has new": lambda e: e.text_has(e.new.lemma),
    "text has old compound": lambda e: "_" in e.old.lemma and e.text_has(e.old.lemma),
    # Parsers fall back on the first sense.
    "old is first and familiar": lambda e: e.old.is_first * e.old.familiarity,
    "old is first, new familiar": lambda e: e.old.is_first * e.new.familiarity,
    "likeness": lambda e: SequenceMatcher(None, e.old.lemma, e.new.lemma).ratio(),
    "same number": lambda e: e.old.number == e.new.number,
    "other part of speech": lambda e: e.old.pos != e.new.pos,
    "same supersense": lambda e: bool(e.entries and len({x.supersense for x in e.entries}) == 1),
    "named": lambda e: NAME_ROLE in e.node.constants,
    "named, by odds": lambda e: (NAME_ROLE in e.node.constants) * log_odds(e.new.probability),
    "pronoun": lambda e: e.token in e.words.pronouns,
    "guessed": lambda e: e.is_guessed,
    "guessed, old is elsewhere": lambda e: e.is_guessed and bool(e.words.spelling(e.old.lemma)),
    "guessed, text has new": lambda e: e.is_guessed and e.text_has(e.new.lemma),
    "ambiguity": lambda e: 1 - max(0.0, e.alignment.margin(e.node)) / MAX_MARGIN,
    "shared word": lambda e: e.alignment.is_shared(e.token),
    "senses disputed": lambda e: disputed_share(e.alignment),
    "length": lambda e: log(min(len(e.words.tokens), 30) / 7),
    LONG_SENTENCE: lambda e: excess_length(e.words.tokens, e.token),
    "SBN": lambda e: e.is_sbn,
    "bias": lambda e: 1.0,
}

CONCEPT_FEATURES = (
    *(f"{side} {name}" for side in ("old", "new") for name in _OF_A_READING),
    *_OF_AN_EDIT,
)


def concept_proposals(
    alignment: Alignment, passage: Passage, labelling: Labelling, lang: Lang
) -> Iterator[Proposal]:
    for node, place in alignment.places.items():
        token = passage.start + place.token
        if place.token == NOWHERE or node is not place.nodes[0] or not _is_open(node, passage):
            continue
        senses, name = labelling.senses.get(token, ()), node.synset.lower()
        for other in _alternatives(name, labelling, token):
            taken = (wordnet.synset(one.synset.lower()) for one in alignment.mentioned[place.token])
            if (
                other not in (name, TIME)
                and wordnet.is_sense(other)
                and wordnet.synset(other) not in taken
            ):
                old, new = (_Reading(each, node, senses, lang) for each in (name, other))
                change = _Rereading(node, old, new, alignment, passage)
                if change.is_of_rare_word(lang):
                    continue
                undoing = None
                if name in _alternatives(other, labelling, token):
                    undoing = partial(_features, _Rereading(node, new, old, alignment, passage))
                needs = [node, (CONCEPT, token)]
                yield Proposal(_step(change, token), needs, _features(change), undoing)


def _features(change: _Rereading) -> Features:
    features = [of(side) for side in (change.old, change.new) for of in _OF_A_READING.values()]
    return features + [of(change) for of in _OF_AN_EDIT.values()]


def _is_open(node: Node, passage: Passage) -> bool:
    """Whether the referent has one concept, which comes from a word of this passage."""
    is_fixed = node.is_time or node.participant or node.other_concepts
    return node.sense.count(".") == 1 and not is_fixed and node.variable not in passage.guests


def _alternatives(name: str, labelling: Labelling, token: int) -> list[str]:
    """The labeller's senses. For a concept that is no synset, also those that spelling suggests."""
    lemma, pos, number = name.rsplit(".", 2)
    found = [
        other
        for other, probability in labelling.senses.get(token, ())
        if probability >= (_WORTH_A_SENSE if other.startswith(f"{lemma}.") else _WORTH_A_CONCEPT)
    ]
    if not wordnet.is_sense(name) and pos in wordnet.PARTS_OF_SPEECH:
        found = found or [*filter(None, [labelling.sense(token)])]
        spellings = (_SEPARATOR.sub(separator, lemma) for separator in ("_", "-", ""))
        lemmas = [
            *(each for spelling in spellings for each in wordnet.lemmas(spelling, pos)),
            *(other.rsplit(".", 2)[0] for other in found),
            *wordnet.lemmas(labelling.tokens[token], pos),
        ]
        # A parser that miscopies the lemma may still have the number right.
        found += [f"{each}.{pos}.{n}" for each in lemmas[:1] for n in (number, "01")]
    return list(dict.fromkeys(found))


def _step(change: _Rereading, token: int) -> Step:
    node, old, new, word = change.node, change.old, change.new, change.words.tokens[change.token]
    reason = f"the labeller gives {new.name} {new.probability:.2f}"
    if old.entry:
        reason += f" and {old.name} {old.probability:.2f}"
    else:
        reason = f"{node.synset} is not in WordNet" + f", and {reason}" * bool(new.probability)
    edit = Edit(
        SENSE if old.lemma == new.lemma else CONCEPT,
        (Link(node.concept, f'"{node.sense}"', node.variable),),
        (Link(new.lemma, f'"{new.concept.sense}"', node.variable),),
        (token,),
        (word,),
        None,
        reason,
    )
    return Step(edit, [Change(node.clause, new.concept)])
