"""Choosing each word's concept among its options."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn

from ..compressible import Dense, Embeddings
from ..windows import Window
from .concepts import FEATURES, ConceptFinder, ConceptInventory

SENSE_WIDTH = 64


class SenseScores(NamedTuple):
    """Every word's probabilities in one vector: the common concepts word by word, then the rest."""

    probabilities: Tensor  # [words * common + options]
    common: list[str]
    options: list[list[str]]  # each word's own


class SenseScorer(nn.Module):
    def __init__(self, width: int, inventory: ConceptInventory) -> None:
        super().__init__()
        self.common = inventory.common
        self.finder = ConceptFinder(inventory)
        self.project = Dense(width, SENSE_WIDTH + len(self.common))
        self.features = Embeddings(1 + len(inventory.features), SENSE_WIDTH + 1)

    def forward(self, vectors: Tensor, windows: Sequence[Window]) -> SenseScores:
        """vectors: [words, width]."""
        options = [
            one
            for window in windows
            for one in self.finder.options(window.words, window.lang, self.training)
        ]
        rows = torch.from_numpy(
            numpy.frombuffer(bytearray().join(one.rows for one in options), numpy.intc)
        ).view(-1, FEATURES)
        sizes = [len(one.names) for one in options]
        words = torch.from_numpy(numpy.repeat(numpy.arange(len(sizes)), sizes)).to(vectors.device)
        queries, common = self.project(vectors).float().split([SENSE_WIDTH, len(self.common)], -1)
        keys = self.features.add_up(rows.to(vectors.device))
        own = (queries.index_select(0, words) * keys[:, 1:]).sum(-1) + keys[:, 0]
        peak = common.detach().amax(-1).scatter_reduce(0, words, own.detach(), "amax")
        common, own = (common - peak[:, None]).exp(), (own - peak[words]).exp()
        totals = common.sum(-1).index_add(0, words, own)
        probabilities = torch.cat([(common / totals[:, None]).flatten(), own / totals[words]])
        return SenseScores(probabilities, self.common, [one.names for one in options])
