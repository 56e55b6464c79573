"""The concept of each word, as the layers would give it, for documents that have no layers."""

from itertools import starmap

from ...drs.graph import Node
from ...lang.word_lists import HEARER, SPEAKER
from .guessing import needs_word
from .lookup import is_content_word
from .mentions import Mentions

_NONE, _UNKNOWN = ("", ""), (None, None)


def concept_tags(mentions: Mentions) -> dict[str, list[str | None]]:
    """The tags `concept` and `sense`. While a concept lacks its word, free words' are unknown."""
    bearers: dict[int, Node] = {}
    is_complete = True
    for referent in sorted(mentions.referents.values(), key=_rank):
        own = mentions.own(referent.variable)
        is_complete &= bool(own) or not needs_word(referent)
        for token in own:
            bearers.setdefault(token, referent)

    def tags(position: int, word: str) -> tuple[str | None, str | None]:
        if bearer := bearers.get(position):
            return (bearer.concept, bearer.sense) if _is_tagged(bearer) else _NONE
        if pronoun := mentions.pronouns.get(position):
            return _NONE if pronoun.symbol in (SPEAKER, HEARER) else _UNKNOWN
        return _NONE if is_complete or not is_content_word(word, mentions.lang) else _UNKNOWN

    pairs = list(starmap(tags, enumerate(mentions.labelling.tokens)))
    return {"concept": [concept for concept, _ in pairs], "sense": [sense for _, sense in pairs]}


def _rank(referent: Node) -> tuple[bool, bool, int]:
    """Of a word's concepts, "teacher" is `teacher`, "bigger" is `big`, and a compound its last."""
    return not needs_word(referent), referent.is_time, -max(referent.positions, default=0)


def _is_tagged(referent: Node) -> bool:
    """The layers give no concept to "I", to numbers and dates, or to "and" and "under"."""
    if referent.participant or referent.is_time or referent.concept == "quantity":
        return False
    is_group = referent.concept == "entity" and len(list(referent.targets("Sub"))) > 1
    is_region = referent.concept == "location" and any(
        clause.name.isupper() and clause.name != "EQU" for clause in referent.conditions.values()
    )
    return not (is_group or is_region)
