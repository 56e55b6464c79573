"""Scores for predicates, arguments, roles, spans and tags (after He et al. 2018)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from .inventory import Inventory
from .layers import Dense, Table
from .shim import Network
from .windows import Window

MAX_DISTANCE = 12  # distances beyond this share an embedding
SPAN_REACH = 32  # words on each side of a head, the head included
SPAN_WIDTH = 64
MIN_BEAM = 8
BEAM_FLOOR = -5.0  # the logit under which a word is no candidate
IMPOSSIBLE = -1e4
MAX_DROPOUT = 0.2  # as in He et al., whose encoder has more


class Scores(NamedTuple):
    """Logits for some windows. Rows number their words from 0."""

    windows: Sequence[Window]
    unary: Tensor  # [words, 2]: is a predicate, is a head
    pairs: Tensor  # [pairs, 2]: the rows of predicate and head
    roles: Tensor  # [pairs, 1 + labels]: column 0 is "no role"
    spanned: Tensor  # [spans]: the pairs that have span logits
    spans: Tensor  # [spans, 2, SPAN_REACH]: words from the head to the first and the last word
    tags: dict[str, Tensor]  # [words, values]


class RoleHead(Network):
    def __init__(self, **spec: Any) -> None:
        super().__init__(**spec)
        width, hidden = spec["width"], spec["hidden"]
        self.inventory = inventory = Inventory.from_dict(spec["inventory"])
        self.dropout = nn.Dropout()
        self.project = Dense(width, 4 * hidden + 2 * SPAN_WIDTH)
        self.unary = Dense(width, 2)
        self.distances = Table(2 * MAX_DISTANCE + 1, hidden)
        self.roles = Dense(hidden, 1 + len(inventory.labels))
        self.span_queries = Dense(hidden, 2 * SPAN_WIDTH)
        self.span_lengths = nn.Parameter(torch.zeros(2, SPAN_REACH))
        self.tags = nn.ModuleDict(
            {name: Dense(width, len(values)) for name, values in inventory.tags.items()}
        )

    def prepare_training(self, dropout: float) -> None:
        super().prepare_training(min(dropout, MAX_DROPOUT))

    def forward(
        self,
        vectors: Tensor,
        windows: Sequence[Window],
        tags: Sequence[str],
        gold: Tensor | None = None,
    ) -> Scores:
        """vectors: [words, width]. gold: [pairs, 2], pairs that stay in the beam in training."""
        vectors = self.dropout(vectors)
        unary = self.unary(vectors)
        bounds = torch.tensor(
            [(len(w.words), w.owned.start, w.owned.stop) for w in windows], device=self.device
        )
        pairs, limits = self._beam(unary.detach(), bounds, gold)
        hidden_width = self.spec["hidden"]
        as_predicate, as_head, span_keys = self.project(vectors).split(
            [2 * hidden_width, 2 * hidden_width, 2 * SPAN_WIDTH], -1
        )
        predicate, predicate_factor = as_predicate.index_select(0, pairs[:, 0]).chunk(2, -1)
        head, head_factor = as_head.index_select(0, pairs[:, 1]).chunk(2, -1)
        distances = (pairs[:, 1] - pairs[:, 0]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        hidden = predicate + head + predicate_factor * head_factor + self.distances(distances)
        hidden = self.dropout(gelu(hidden))
        roles = self.roles(hidden)
        if gold is None:
            spanned = roles.argmax(-1).nonzero()[:, 0]
        else:
            weights = pairs.new_tensor([len(vectors), 1])
            spanned = torch.isin((pairs * weights).sum(1), (gold * weights).sum(1)).nonzero()[:, 0]
        spans = self._spans(hidden[spanned], span_keys, pairs[spanned], limits[spanned])
        tag_scores = {name: self.tags[name](vectors) for name in tags if name in self.tags}
        return Scores(windows, unary, pairs, roles, spanned, spans, tag_scores)

    def _beam(self, unary: Tensor, bounds: Tensor, gold: Tensor | None) -> tuple[Tensor, Tensor]:
        """Pair each window's likeliest predicates and heads. Also gives each pair's window rows."""
        lengths, owned_start, owned_stop = bounds[:, :, None].unbind(1)
        starts = lengths.cumsum(0) - lengths
        steps = torch.arange(int(lengths.max()), device=self.device)
        is_word = steps < lengths
        padded = unary.new_full((*is_word.shape, 2), IMPOSSIBLE)
        padded[is_word] = unary
        ranks = padded.argsort(dim=1, descending=True, stable=True).argsort(1)
        beam = (lengths * lengths.new_tensor(self.spec["beam"], dtype=torch.float)).ceil()
        kept = (ranks < beam.clamp(min=MIN_BEAM)[:, None]) & (padded > BEAM_FLOOR)
        if gold is not None:
            forced = torch.zeros_like(unary, dtype=torch.bool).scatter_(0, gold, True)
            kept[is_word] |= forced
        is_predicate = kept[..., 0] & (steps >= owned_start) & (steps < owned_stop)
        allowed = is_predicate[:, :, None] & kept[:, None, :, 1] & (steps[:, None] != steps)
        found = allowed.nonzero()
        window = found[:, 0]
        limits = torch.cat([starts, starts + lengths - 1], 1)
        return found[:, 1:] + starts[window], limits[window]

    def _spans(self, hidden: Tensor, keys: Tensor, pairs: Tensor, limits: Tensor) -> Tensor:
        """Point at each argument's first and last word, inside the window."""
        reach = min(SPAN_REACH, int((limits[:, 1] - limits[:, 0]).max()) + 1) if len(pairs) else 1
        sides = torch.arange(2, device=self.device)[:, None]
        rows = pairs[:, 1, None, None] + (2 * sides - 1) * torch.arange(reach, device=self.device)
        inside = (rows >= limits[:, :1, None]) & (rows <= limits[:, 1:, None])
        ids = rows.clamp(0, len(keys) - 1) * 2 + sides
        edges = nn.functional.embedding(ids, keys.reshape(-1, SPAN_WIDTH))
        queries = self.span_queries(hidden).view(len(pairs), 2, 1, SPAN_WIDTH)
        logits = (edges * queries).sum(-1) / SPAN_WIDTH**0.5 + self.span_lengths[:, :reach]
        logits = logits.masked_fill(~inside, IMPOSSIBLE)
        return nn.functional.pad(logits, (0, SPAN_REACH - reach), value=IMPOSSIBLE)
