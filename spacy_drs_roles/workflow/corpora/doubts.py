"""What a converted document must not teach, marked as unknown."""

from collections.abc import Iterator
from dataclasses import replace

from ...drs.graph import CLAUSE_ROLE
from ...lang import Lang, wordnet
from ...lang.spelling import plain
from ...srl.formats.layers import tag
from ...srl.frames import ANY_ROLE, Frame, Labelling
from ...srl.tokens import is_word


def with_doubts(labelling: Labelling, lang: Lang) -> Labelling:
    """Leave open the role of a clause: the PMB hides it, or writes a discourse relation for it."""
    frames = [
        Frame(
            predicate,
            tuple(a._replace(role=ANY_ROLE) if a.role == CLAUSE_ROLE else a for a in arguments),
        )
        for predicate, arguments in labelling.frames
    ]
    heads = sorted({*labelling.open_heads, *_subordinate_predicates(labelling, lang)})
    return replace(labelling, frames=frames, open_heads=heads)


def without_guesses(silver: Labelling) -> Labelling:
    """The silver's parser makes up a concept for a word that it does not know, and its roles."""
    senses = map(silver.sense, range(len(silver.tokens)))
    unknown = {token for token, sense in enumerate(senses) if sense and not wordnet.is_sense(sense)}
    tags = {
        name: [None if token in unknown else value for token, value in enumerate(values)]
        for name, values in silver.tags.items()
    }
    frames = [
        Frame(token, tuple(a._replace(role=ANY_ROLE, inverse=False) for a in arguments))
        if token in unknown
        else Frame(token, arguments)
        for token, arguments in silver.frames
    ]
    return replace(silver, frames=frames, tags=tags)


def _subordinate_predicates(labelling: Labelling, lang: Lang) -> Iterator[int]:
    """The verbs and adjectives from a word such as "because" up to the next punctuation mark."""
    is_subordinate = False
    for position, token in enumerate(labelling.tokens):
        if plain(token) in lang.words.subordinators:
            is_subordinate = True
        elif not is_word(token):
            is_subordinate = False
        elif is_subordinate and (tag(labelling, "sense", position) or "").startswith(("v", "a")):
            yield position
