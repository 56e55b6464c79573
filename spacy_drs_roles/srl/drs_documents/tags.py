"""The concept of each word, as the layers would give it, for documents that have no layers."""

from ...drs.graph import Node
from ...lang.word_lists import HEARER, SPEAKER
from ..tokens import is_word
from .guessing import needs_word
from .lookup import is_content_word
from .mentions import Mentions


def concept_tags(mentions: Mentions) -> dict[str, list[str | None]]:
    """The tags `concept` and `sense`. While a concept lacks its word, free words' are unknown."""
    tokens = mentions.labelling.tokens
    bearers: dict[int, Node] = {}
    is_complete = True
    for referent in sorted(mentions.referents.values(), key=_rank):
        own = mentions.own(referent.variable)
        is_complete &= bool(own) or not needs_word(referent)
        for token in own:
            bearers.setdefault(token, referent)
    concepts: list[str | None] = []
    senses: list[str | None] = []
    for position, token in enumerate(tokens):
        referent = bearers.get(position)
        if referent and _is_tagged(referent):
            concept, sense = referent.concept, referent.sense
        elif referent or not is_word(token):
            concept = sense = ""
        elif pronoun := mentions.pronouns.get(position):
            concept = sense = "" if pronoun.symbol in (SPEAKER, HEARER) else None
        else:
            concept = sense = (
                "" if is_complete or not is_content_word(token, mentions.lang) else None
            )
        concepts.append(concept)
        senses.append(sense)
    return {"concept": concepts, "sense": senses}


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
