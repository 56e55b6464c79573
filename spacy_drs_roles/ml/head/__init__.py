"""Scores for predicates, arguments, roles, spans, senses and tags (after He et al. 2018)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from ..compressible import Dense, Embeddings, bfloat16_where_faster
from ..quantisation import usual_height
from ..shim import Network
from ..windows import Window
from .inventory import CONCEPT_TAGS, Inventory
from .senses import OptionTable, SenseScorer, SenseScores

MAX_DISTANCE = 12  # distances beyond this share an embedding
SPAN_WIDTH = 64
MIN_BEAM = 8
BEAM_FLOOR = -3.0  # the logit under which a word is no candidate
TRAINING_FLOOR = -5.0  # lower, so that the roles are learnt for all that may come up
CHUNK_PAIRS = 256  # small enough for the processor's cache
MAX_NO_ROLE = 0.501  # the probability up to which a pair gets a span: a half, and rounding
IMPOSSIBLE = -1e4
MAX_DROPOUT = 0.2  # as in He et al., whose encoder has more


class Wanted(NamedTuple):
    """What the head is to score."""

    label_sets: Sequence[str]  # those whose arguments need spans
    tags: Sequence[str] = ()
    also_paired: Sequence[str] = ()  # label sets whose roles are read without spans
    # In training: the pairs that must stay in the beam, each window's label sets, and the options.
    gold_pairs: Tensor | None = None  # [pairs, 2]
    has_set: Tensor | None = None  # [windows, label sets]
    options: OptionTable | None = None


class Scores(NamedTuple):
    """Logits for some windows. Rows number their words from 0."""

    windows: Sequence[Window]
    unary: Tensor  # [words, label sets, 2]: is a predicate, is a head
    pairs: Tensor  # [pairs, 2]: the rows of predicate and head
    roles: Tensor  # [pairs, Inventory.columns]
    spanned: Tensor  # [spans]: the pairs that have span logits
    spans: Tensor  # [spans, 2, reach]: words from the head to the first and the last word
    tags: dict[str, Tensor]  # [words, values]
    senses: SenseScores | None


class RoleHead(Network):
    """All label sets share the vectors of word pairs and the spans, so each teaches the others.

    `beam` has the shares of a sentence's words that stay candidates as predicates and as heads.
    A span reaches `span_reach` words to each side, the head included. The defaults are those of
    version 1, which stored neither.
    """

    def __init__(
        self,
        width: int,
        hidden: int,
        beam: list[float],
        inventory: dict[str, Any],
        span_reach: int = 32,
        window_words: int = 50,
    ) -> None:
        super().__init__(
            width=width,
            hidden=hidden,
            beam=beam,
            inventory=inventory,
            span_reach=span_reach,
            window_words=window_words,
        )
        self.hidden, self.beam = hidden, beam
        self.span_reach, self.window_words = span_reach, window_words
        self.inventory = known = Inventory.from_dict(inventory)
        self.dropout = nn.Dropout()
        self.project = Dense(width, 4 * hidden + 2 * SPAN_WIDTH)
        self.unary = Dense(width, 2 * len(known.labels))
        self.distances = Embeddings(2 * MAX_DISTANCE + 1, hidden)
        self.roles = Dense(hidden, len(known.columns))
        self.span_queries = Dense(hidden, 2 * SPAN_WIDTH)
        self.span_lengths = nn.Parameter(torch.zeros(2, span_reach))
        self.tags = nn.ModuleDict({name: Dense(width, len(v)) for name, v in known.tags.items()})
        self.senses = known.concepts and SenseScorer(width, known.concepts)

    def add_label(self, label_set: str, label: str) -> None:
        """Add a label that starts out unlikely, so that no prediction changes."""
        labels = dict(self.inventory.labels)
        if label_set not in labels:
            self.unary.insert(2 * len(labels), count=2, bias=0.0)
            self.roles.insert(len(self.inventory.columns), count=1, bias=0.0)
        labels[label_set] = [*labels.get(label_set, ()), label]
        self.inventory = replace(self.inventory, labels=labels)
        self.spec["inventory"] = self.inventory.to_dict()
        self.roles.insert(self.inventory.columns.index((label_set, label)), 1, TRAINING_FLOOR)

    def prepare_training(self, dropout: float) -> None:
        super().prepare_training(min(dropout, MAX_DROPOUT))

    def forward(self, vectors: Tensor, windows: Sequence[Window], wanted: Wanted) -> Scores:
        """vectors: [words, width]."""
        vectors = self.dropout(vectors)
        unary = self.unary(vectors).view(len(vectors), -1, 2)
        pairs, limits = self._beam(unary.detach(), windows, wanted)
        with bfloat16_where_faster(self.device, self.training):
            span_keys = self.project(vectors, slice(4 * self.hidden, None)).float()
            hidden = self._pair(vectors, pairs)
            roles = self.roles(hidden).float()
            tags = {n: self.tags[n](vectors).float() for n in wanted.tags if n in self.tags}
        if wanted.gold_pairs is None:
            logits = [roles[:, self.inventory.columns_of(name)] for name in wanted.label_sets]
            has_role = torch.stack([one.softmax(-1)[:, 0] <= MAX_NO_ROLE for one in logits]).any(0)
        else:
            keys = [pair_keys(one, len(vectors)) for one in (pairs, wanted.gold_pairs)]
            has_role = torch.isin(*keys)
        spanned = has_role.nonzero()[:, 0]
        spans = self._spans(hidden[spanned], span_keys, pairs[spanned], limits[spanned])
        senses = None
        if self.senses and not set(CONCEPT_TAGS).isdisjoint(wanted.tags):
            senses = self.senses(vectors, windows, wanted.options)
        return Scores(windows, unary, pairs, roles, spanned, spans, tags, senses)

    def _pair(self, vectors: Tensor, pairs: Tensor) -> Tensor:
        """Returns [pairs, hidden]."""
        by_distance = self.distances(torch.arange(2 * MAX_DISTANCE + 1, device=self.device))
        distances = (pairs[:, 1] - pairs[:, 0]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        as_predicate, predicates = self._project(vectors, pairs, 0)
        as_head, heads = self._project(vectors, pairs, 1)
        filler = usual_height(len(pairs)) - len(pairs)
        padded = pad(torch.stack([predicates, heads, distances]), (0, filler * bool(len(pairs))))
        parts = []
        for predicates, heads, distances in (
            [padded] if self.training else padded.split(CHUNK_PAIRS, 1)
        ):
            predicate, predicate_factor = as_predicate.index_select(0, predicates).chunk(2, -1)
            head, head_factor = as_head.index_select(0, heads).chunk(2, -1)
            hidden = by_distance.index_select(0, distances).add_(predicate).add_(head)
            parts.append(gelu(hidden.addcmul_(predicate_factor, head_factor)))
        return torch.cat(parts)[: len(pairs)]

    def _project(self, vectors: Tensor, pairs: Tensor, side: int) -> tuple[Tensor, Tensor]:
        """The vectors of the few words that are on this side of a pair, and each pair's row."""
        words, rows = pairs[:, side].unique(return_inverse=True)
        outputs = slice(2 * self.hidden * side, 2 * self.hidden * (side + 1))
        return self.project(vectors.index_select(0, words), outputs).float(), rows

    def _beam(
        self, unary: Tensor, windows: Sequence[Window], wanted: Wanted
    ) -> tuple[Tensor, Tensor]:
        """Pair each window's likeliest predicates and heads. Also gives each pair's window rows."""
        bounds = [(len(w.words), w.owned.start, w.owned.stop) for w in windows]
        lengths, owned_start, owned_stop = torch.tensor(bounds, device=self.device).T[..., None]
        starts = lengths.cumsum(0) - lengths
        steps = torch.arange(int(lengths.max()), device=self.device)
        is_word = steps < lengths
        padded = unary.new_full((*is_word.shape, *unary.shape[1:]), IMPOSSIBLE)
        padded[is_word] = unary
        if wanted.has_set is None:
            names = {*wanted.label_sets, *wanted.also_paired}
            padded = padded[:, :, [name in names for name in self.inventory.labels]]
        else:
            padded.masked_fill_(~wanted.has_set[:, None, :, None], IMPOSSIBLE)
        ranks = padded.argsort(dim=1, descending=True, stable=True).argsort(1)
        beam = (lengths * unary.new_tensor(self.beam)).ceil().clamp(min=MIN_BEAM)
        floor = BEAM_FLOOR if wanted.gold_pairs is None else TRAINING_FLOOR
        kept = (ranks < beam[:, None, None]) & (padded > floor)  # [windows, words, label sets, 2]
        if wanted.gold_pairs is not None:
            forced = torch.zeros_like(unary[:, 0], dtype=torch.bool)
            kept = kept.any(2, keepdim=True)
            kept[is_word] |= forced.scatter_(0, wanted.gold_pairs, True)[:, None]
        is_owned = (steps >= owned_start) & (steps < owned_stop)
        allowed = (kept[..., 0].float() @ kept[..., 1].float().mT).bool()
        allowed &= is_owned[:, :, None] & (steps[:, None] != steps)
        found = allowed.nonzero()
        window = found[:, 0]
        limits = torch.cat([starts, starts + lengths - 1], 1)
        return found[:, 1:] + starts[window], limits[window]

    def _spans(self, hidden: Tensor, keys: Tensor, pairs: Tensor, limits: Tensor) -> Tensor:
        """Point at each argument's first and last word, inside the window."""
        longest = int((limits[:, 1] - limits[:, 0]).max()) + 1 if len(pairs) else 1
        reach = min(self.span_reach, longest)
        sides = torch.arange(2, device=self.device)[:, None]
        rows = pairs[:, 1, None, None] + (2 * sides - 1) * torch.arange(reach, device=self.device)
        inside = (rows >= limits[:, :1, None]) & (rows <= limits[:, 1:, None])
        pair, side, step = inside.nonzero().T
        edges = keys.reshape(-1, SPAN_WIDTH).index_select(0, rows[inside] * 2 + side)
        queries = self.span_queries(hidden).view(-1, SPAN_WIDTH).index_select(0, pair * 2 + side)
        found = (edges * queries).sum(-1) / SPAN_WIDTH**0.5 + self.span_lengths[side, step]
        return found.new_full(inside.shape, IMPOSSIBLE).masked_scatter(inside, found)


def pair_keys(pairs: Tensor, words: int) -> Tensor:
    """One number for each pair, in the order of predicate and head."""
    return pairs[:, 0] * words + pairs[:, 1]
