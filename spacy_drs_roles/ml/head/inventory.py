"""What a labeller can say: its labels, tags and concepts, and which roles may share a frame."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import eq
from typing import Any

from ...srl.decode import Conflicts, learn_conflicts
from ...srl.frames import ANY_ROLE, CONCEPT_TAGS, PMB, Labelling
from .concepts import ConceptInventory

MIN_TAG_COUNT = 3
MAX_TAG_VALUES = 300
# Open classes, learnt as rules that rewrite the word. Concepts are so only in data without senses.
SPELLED_TAGS = frozenset({"symbol", "concept"})
NO_ROLE = ""


@dataclass(frozen=True)
class Inventory:
    labels: dict[str, list[str]]  # by label set
    tags: dict[str, list[str]] = field(default_factory=dict)
    conflicts: Conflicts = frozenset()
    concepts: ConceptInventory | None = None

    @cached_property
    def columns(self) -> list[tuple[str, str]]:
        """The label set and the label of each role logit. Each set starts with "no role"."""
        return [(name, one) for name, labels in self.labels.items() for one in (NO_ROLE, *labels)]

    def columns_of(self, label_set: str) -> slice:
        start = self.columns.index((label_set, NO_ROLE))
        return slice(start, start + 1 + len(self.labels[label_set]))

    @classmethod
    def learn(cls, labellings: Sequence[Labelling], tags: Sequence[str]) -> Inventory:
        concepts = ConceptInventory.learn(labellings) if set(CONCEPT_TAGS) <= set(tags) else None
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for labelling in labellings:
            for name in tags:
                if name in labelling.tags and not (concepts and name in CONCEPT_TAGS):
                    pairs = zip(labelling.tokens, labelling.tags[name], strict=True)
                    counts[name].update(encode_tag(name, w, v) for w, v in pairs if v is not None)
        values = {
            name: [tag for tag, n in counter.most_common(MAX_TAG_VALUES) if n >= MIN_TAG_COUNT]
            for name, counter in counts.items()
        }
        labels = labels_in(labellings)
        conflicts = [_conflicts([one for one in labellings if one.label_set == n]) for n in labels]
        tag_values = {name: v for name, v in values.items() if v}
        return cls(labels, tag_values, frozenset().union(*conflicts), concepts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "labels": self.labels,
            "tags": self.tags,
            "conflicts": sorted(self.conflicts),
            "concepts": self.concepts and vars(self.concepts),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Inventory:
        labels, concepts = data["labels"], data.get("concepts")
        return cls(
            {PMB: labels} if isinstance(labels, list) else labels,  # version 1 had one label set
            data["tags"],
            frozenset(map(tuple, data["conflicts"])),
            concepts and ConceptInventory(**concepts),
        )


def labels_in(labellings: Sequence[Labelling]) -> dict[str, list[str]]:
    """The labels of the frames, by label set."""
    found: dict[str, set[str]] = defaultdict(set)
    for labelling in labellings:
        for frame in labelling.frames:
            for argument in frame.arguments:
                if argument.role != ANY_ROLE:
                    found[labelling.label_set].add(argument.label)
    return {name: sorted(labels) for name, labels in sorted(found.items())}


def _conflicts(labellings: Sequence[Labelling]) -> Conflicts:
    frames = [frame.arguments for labelling in labellings for frame in labelling.frames]
    gold = [one for one in frames if all(a.score is None and a.role != ANY_ROLE for a in one)]
    return learn_conflicts([argument.label for argument in one] for one in gold or frames)


@lru_cache(maxsize=50_000)
def encode_tag(name: str, word: str, value: str) -> str:
    """For a spelled layer, "2:e" says to drop two letters and add e, and "=male" to write male."""
    if name not in SPELLED_TAGS or not value:
        return value
    word = _last_word(word)
    # One word of "pick_up" or "new~york" is enough to recognise it by.
    stem, part = max(
        ((sum(takewhile(bool, map(eq, word, part))), part) for part in re.split("[_~ ]", value)),
        key=lambda match: match[0],
    )
    is_same_word = stem >= 3 or part == word or stem == 2 and len(part) <= 4
    return f"{len(word) - stem}:{part[stem:]}" if is_same_word else f"={value}"


@lru_cache(maxsize=50_000)
def decode_tag(name: str, word: str, tag: str) -> str:
    if name not in SPELLED_TAGS or not tag:
        return tag
    if tag.startswith("="):
        return tag[1:]
    dropped, _, suffix = tag.partition(":")
    word = _last_word(word)
    return word[: max(1, len(word) - int(dropped))] + suffix


def _last_word(word: str) -> str:
    return word.lower().rpartition(" ")[2]
