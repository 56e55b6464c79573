"""What a labeller can say: its role labels, its tags, and which roles may share a frame."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..srl.decode import Conflicts, learn_conflicts
from ..srl.frames import Labelling

MIN_TAG_COUNT = 3
MAX_TAG_VALUES = 300
# These layers are open classes, so they are learnt as rules that rewrite the word.
SPELLED_TAGS = frozenset({"symbol", "concept"})


@dataclass(frozen=True)
class Inventory:
    labels: list[str]
    tags: dict[str, list[str]]
    conflicts: Conflicts

    @classmethod
    def learn(cls, labellings: Iterable[Labelling], tags: Sequence[str]) -> "Inventory":
        labels: set[str] = set()
        gold_frames, all_frames = [], []
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for labelling in labellings:
            for frame in labelling.frames:
                names = [argument.label for argument in frame.arguments]
                labels.update(names)
                all_frames.append(names)
                if all(argument.score is None for argument in frame.arguments):
                    gold_frames.append(names)
            for name in tags:
                for word, value in zip(
                    labelling.tokens, labelling.tags.get(name, ()), strict=False
                ):
                    if value is not None:
                        counts[name][encode_tag(name, word, value)] += 1
        values = {
            name: [tag for tag, n in counter.most_common(MAX_TAG_VALUES) if n >= MIN_TAG_COUNT]
            for name, counter in counts.items()
        }
        conflicts = learn_conflicts(gold_frames or all_frames)
        return cls(sorted(labels), {name: v for name, v in values.items() if v}, conflicts)

    def to_dict(self) -> dict[str, Any]:
        return {"labels": self.labels, "tags": self.tags, "conflicts": sorted(self.conflicts)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Inventory":
        return cls(data["labels"], data["tags"], frozenset(map(tuple, data["conflicts"])))


@lru_cache(maxsize=50_000)
def encode_tag(name: str, word: str, value: str) -> str:
    """For a spelled layer, "2:e" says to drop two letters and add e, and "=male" to write male."""
    if name not in SPELLED_TAGS or not value:
        return value
    word = _last_word(word)
    # One word of "pick_up" or "new~york" is enough to recognise it by.
    stem, part = max(
        ((len(os.path.commonprefix([word, part])), part) for part in re.split("[_~ ]", value)),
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
