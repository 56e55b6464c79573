"""What VerbNet says of a word, as a hint to the roles of verbs that the PMB seldom has."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain
from pathlib import Path
from xml.etree import ElementTree

import simplemma
import torch
from torch import Tensor, nn

from ...errors import InputError
from ..shim import Network
from ..windows import Batch

MASK = "[MASK]"
LEARN_RATE_SCALE = 30.0  # these vectors start from nothing


def read_verbnet(folder: Path) -> dict[str, dict[str, float]]:
    """Each verb's features, weighted by the share of its classes that have them."""
    classes: dict[str, list[list[str]]] = defaultdict(list)
    for path in sorted(folder.glob("*.xml")):
        root = ElementTree.parse(path).getroot()
        name = root.attrib["ID"]
        family = name.rpartition("-")[2].partition(".")[0]
        for verb, features in _members(root, {f"class {name}", f"family {family}"}):
            classes[verb].append(sorted(features))
    if not classes:
        raise InputError("this folder has none of VerbNet's XML files", folder)
    return {
        verb: {name: count / len(sets) for name, count in Counter(chain(*sets)).items()}
        for verb, sets in classes.items()
    }


def _members(node: ElementTree.Element, inherited: set[str]) -> Iterator[tuple[str, set[str]]]:
    features = inherited | {f"role {r.attrib['type']}" for r in node.findall("THEMROLES/THEMROLE")}
    for syntax in node.findall("FRAMES/FRAME/SYNTAX"):
        tags = [part.tag for part in syntax]
        is_transitive = ("VERB", "NP") in zip(tags, tags[1:], strict=False)
        for before, part in zip(["START", *tags], syntax, strict=False):
            if part.tag == "NP":
                features.add(f"{part.get('value')} after {before}, transitive {is_transitive}")
    for member in node.findall("MEMBERS/MEMBER"):
        yield member.attrib["name"], features
    for subclass in node.findall("SUBCLASSES/VNSUBCLASS"):
        yield from _members(subclass, features)


class VerbHints(Network):
    def __init__(
        self, *, verbs: dict[str, dict[str, float]], language: str, width: int, hidden_share: float
    ) -> None:
        super().__init__(verbs=verbs, language=language, width=width, hidden_share=hidden_share)
        self.verbs, self.language, self.hidden_share = verbs, language, hidden_share
        names = sorted({name for features in verbs.values() for name in features})
        self.rows = {name: row for row, name in enumerate(names)}
        self.table = nn.Parameter(torch.zeros(len(names), width))

    def features(self, word: str) -> dict[str, float]:
        return self.verbs.get(simplemma.lemmatize(word.lower(), self.language), {})

    def hide_verbs(self, batch: Batch) -> Batch:
        """An encoder that sees every verb learns them all, and leaves the hints idle."""

        def hide(word: str) -> str:
            return MASK if random.random() < self.hidden_share and self.features(word) else word

        return batch._replace(
            windows=[w._replace(words=[*map(hide, w.words)]) for w in batch.windows]
        )

    def forward(self, batch: Batch) -> Tensor:
        """Returns [words, width]."""
        bags = [self.features(word) for window in batch.windows for word in window.words]
        rows = [self.rows[name] for bag in bags for name in bag]
        starts = [0, *accumulate(map(len, bags[:-1]))]
        return nn.functional.embedding_bag(
            torch.tensor(rows, dtype=torch.long, device=self.device),
            self.table,
            torch.tensor(starts, device=self.device),
            mode="sum",
            per_sample_weights=self.table.new_tensor([w for bag in bags for w in bag.values()]),
        )
