"""Choosing each word's concept among its options."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn

from ..compressible import Dense, Embeddings
from ..windows import Window
from .concepts import FEATURES, OTHER_CONCEPT, ConceptFinder, ConceptInventory

SENSE_WIDTH = 64
MIN_SENSE_PROBABILITY = 0.01  # less likely senses are not reported
MAX_LOGIT = 60.0  # its exponential still fits in float32


class OptionTable(NamedTuple):
    """The options of some windows' words."""

    names: list[list[str]]  # for each word
    features: Tensor  # [options, FEATURES]
    words: Tensor  # [options]: the row of each one's word


class SenseScores(NamedTuple):
    """Every word's probabilities in one vector: the common concepts word by word, then the rest."""

    probabilities: Tensor  # [words * common + options]
    common: list[str]
    options: list[list[str]]  # each word's own


class SenseScorer(nn.Module):
    """A word's options share the probability that it has none of the common concepts.

    So they need not be looked up for names and function words, which are half of all words.
    """

    def __init__(self, width: int, inventory: ConceptInventory) -> None:
        super().__init__()
        self.common = inventory.common
        self.other = self.common.index(OTHER_CONCEPT)
        self.finder = ConceptFinder(inventory)
        self.project = Dense(width, SENSE_WIDTH + len(self.common))
        self.features = Embeddings(1 + len(inventory.features), SENSE_WIDTH + 1)

    def option_table(
        self, windows: Sequence[Window], is_wanted: Iterable[bool], in_training: bool = False
    ) -> OptionTable:
        flags = iter(is_wanted)
        options = [
            one
            for w in windows
            for one in self.finder.options(
                w.words, list(islice(flags, len(w.words))), w.lang, in_training
            )
        ]
        features = numpy.frombuffer(bytearray().join([one.rows for one in options]), numpy.intc)
        names = [one.names for one in options]
        words = numpy.repeat(numpy.arange(len(names)), list(map(len, names)))
        arrays = features.reshape(-1, FEATURES), words
        device = self.features.weight.device
        return OptionTable(names, *(torch.from_numpy(one).to(device) for one in arrays))

    def forward(
        self, vectors: Tensor, windows: Sequence[Window], table: OptionTable | None = None
    ) -> SenseScores:
        """vectors: [words, width]."""
        queries, logits = self.project(vectors).float().split([SENSE_WIDTH, len(self.common)], -1)
        common = logits.softmax(-1)
        rest = common[:, self.other]
        table = table or self.option_table(windows, (rest >= MIN_SENSE_PROBABILITY).tolist())
        keys = self.features.add_up(table.features)
        own = (queries.index_select(0, table.words) * keys[:, 1:]).sum(-1) + keys[:, 0]
        odds = own.clamp(max=MAX_LOGIT).exp()  # against a concept that is not among the options
        unlisted = rest / torch.ones_like(rest).index_add(0, table.words, odds)
        common = common.select_scatter(unlisted, 1, self.other)
        probabilities = torch.cat([common.flatten(), odds * unlisted.index_select(0, table.words)])
        return SenseScores(probabilities, self.common, table.names)
