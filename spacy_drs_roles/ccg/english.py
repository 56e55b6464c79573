"""The few English words that the conversion must know."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Words(NamedTuple):
    adverb_roles: dict[str, str]  # question words that stand for a prepositional phrase
    agent_markers: list[str]  # introduce the agent of a passive
    auxiliaries: list[str]  # symbols whose tag is a tense, not a time
    implied_roles: dict[str, str]  # of adverbs, by tag, by tag and part of speech, or by concept
    partitive_markers: list[str]
    quantities: list[str]  # symbols that measure what follows a partitive marker
    subject_control: list[str]  # verbs whose subject controls, although they have an object


@cache
def load() -> Words:
    resource = files("spacy_drs_roles") / "data" / "en" / "ccg.json"
    return Words(**json.loads(resource.read_text(encoding="utf-8")))
