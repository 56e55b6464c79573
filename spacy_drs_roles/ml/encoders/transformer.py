"""A BERT or RoBERTa encoder that runs on packed sentences, with no padding."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from ...batching import batches
from ...errors import DrsRolesError
from ..layers import Dense, Table, bfloat16_where_faster
from ..shim import Network
from ..windows import Batch

MAX_PIECES_A_WORD = 8
MAX_POSITIONS = 482  # part of the stored format; it holds any window
CHUNK_PIECES = 512  # small enough for the processor's cache
MAX_CACHED_WORDS = 50_000

# Our names for the parts of a Hugging Face layer.
_PRETRAINED_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


def _attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    if query.dtype == torch.bfloat16 and query.is_cpu:
        # On short sentences, torch's fused kernel is several times slower in this format.
        return (query @ key.transpose(-1, -2) * query.shape[-1] ** -0.5).softmax(-1) @ value
    return scaled_dot_product_attention(query, key, value)


class Block(nn.Module):
    def __init__(self, width: int, inner_width: int, heads: int, epsilon: float) -> None:
        super().__init__()
        self.heads = heads
        self.attend = Dense(width, 3 * width)
        self.mix = Dense(width, width)
        self.mix_norm = nn.LayerNorm(width, epsilon)
        self.widen = Dense(width, inner_width)
        self.narrow = Dense(inner_width, width)
        self.norm = nn.LayerNorm(width, epsilon)
        self.dropout = nn.Dropout()

    def forward(self, pieces: Tensor, runs: list[tuple[int, int]]) -> Tensor:
        """pieces: [n, width]. runs: (count, length) for each run of equally long sentences."""
        attended = []
        projections = self.attend(pieces).split([count * length for count, length in runs])
        for run, (count, length) in zip(projections, runs, strict=True):
            query, key, value = run.view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            context = _attention(query, key, value)
            attended.append(context.transpose(1, 2).reshape(count * length, -1))
        pieces = self.mix_norm(pieces + self.dropout(self.mix(torch.cat(attended))))
        return self.norm(pieces + self.dropout(self.narrow(gelu(self.widen(pieces)))))


class PackedTransformer(Network):
    def __init__(self, **spec: Any) -> None:
        super().__init__(**spec)
        self.width = width = spec["width"]
        self.tokenizer = Tokenizer.from_str(spec["tokenizer"])
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.opener, self.closer = self.tokenizer.encode("").ids
        self.pieces = Table(spec["vocabulary"], width)
        self.positions = Table(MAX_POSITIONS, width)
        self.norm = nn.LayerNorm(width, spec["epsilon"])
        self.dropout = nn.Dropout()
        self.blocks = nn.ModuleList(
            Block(width, spec["inner_width"], spec["heads"], spec["epsilon"])
            for _ in range(spec["depth"])
        )
        self._cache: dict[str, tuple[list[int], int]] = {}

    @classmethod
    def from_pretrained(cls, name: str, **settings: Any) -> "PackedTransformer":
        from transformers import AutoModel, AutoTokenizer

        pretrained = AutoModel.from_pretrained(name)
        config = pretrained.config
        if config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise DrsRolesError(
                f"{name} is not a BERT or RoBERTa model; use it through configs/transformer.cfg"
            )
        network = cls(
            tokenizer=AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str(),
            vocabulary=config.vocab_size,
            width=config.hidden_size,
            inner_width=config.intermediate_size,
            heads=config.num_attention_heads,
            depth=config.num_hidden_layers,
            epsilon=config.layer_norm_eps,
            **settings,
        )
        first_position = 0 if config.model_type == "bert" else config.pad_token_id + 1
        network.load_state_dict(_rename(pretrained.state_dict(), config, first_position))
        return network

    def prepare_training(self, dropout: float) -> None:
        super().prepare_training(dropout)
        # Fixed piece vectors keep the words of the training data comparable with all others.
        frozen: list[nn.Module] = [self.pieces]
        if depth := self.spec["frozen_layers"]:
            frozen += [self.positions, self.norm, *list(self.blocks)[:depth]]
        for layer in frozen:
            layer.requires_grad_(False)

    def forward(self, batch: Batch) -> Tensor:
        """Returns [words, width]."""
        sentences = []
        first_row = 0
        for window in batch.windows:
            ids, picks = self._split(window.words)
            sentences.append((ids, picks, first_row))
            first_row += len(picks)
        sentences.sort(key=lambda sentence: len(sentence[0]))
        limit = inf if self.training else CHUNK_PIECES
        vectors = torch.empty(first_row, self.width, device=self.device)
        mixed = self.spec["mixed_precision"] and self.pieces.scale is None
        with bfloat16_where_faster(self.device, mixed):
            for chunk in batches(sentences, total=limit, size=lambda sentence: len(sentence[0])):
                rows, encoded = self._encode(chunk)
                vectors[rows] = encoded.float()
        return vectors

    def _encode(
        self, sentences: Sequence[tuple[list[int], list[int], int]]
    ) -> tuple[Tensor, Tensor]:
        ids: list[int] = []
        positions: list[int] = []
        picked: list[int] = []
        rows: list[int] = []
        for pieces, picks, first_row in sentences:
            picked += [len(ids) + pick for pick in picks]
            rows += range(first_row, first_row + len(picks))
            positions += range(len(pieces))
            ids += pieces
        runs = [(len(list(run)), size) for size, run in groupby(len(s[0]) for s in sentences)]
        inputs = torch.tensor([ids, positions], device=self.device)
        hidden = self.dropout(self.norm(self.pieces(inputs[0]) + self.positions(inputs[1])))
        for block in self.blocks:
            hidden = block(hidden, runs)
        outputs = torch.tensor([rows, picked], device=self.device)
        return outputs[0], hidden[outputs[1]]

    def _split(self, words: list[str]) -> tuple[list[int], list[int]]:
        """A sentence's pieces, and the piece that stands for each word."""
        ids, picks = [self.opener], []
        for word in words:
            pieces, pick = self._cache.get(word) or self._split_word(word)
            picks.append(len(ids) + pick)
            ids += pieces
        return [*ids, self.closer], picks

    def _split_word(self, word: str) -> tuple[list[int], int]:
        # The last piece with a letter stands for the word, so that "New York" gets the same
        # vector as one token that "York" gets as the second of two.
        encoding = self.tokenizer.encode(f" {word}", add_special_tokens=False)
        pieces = encoding.ids[-MAX_PIECES_A_WORD:] or [self.closer]
        spans = encoding.offsets[-MAX_PIECES_A_WORD:]
        lettered = [i for i, (_, end) in enumerate(spans) if f" {word}"[end - 1].isalnum()]
        if len(self._cache) >= MAX_CACHED_WORDS:
            self._cache.clear()
        self._cache[word] = result = pieces, lettered[-1] if lettered else len(pieces) - 1
        return result


def _rename(state: dict[str, Tensor], config: Any, first_position: int) -> dict[str, Tensor]:
    positions = state["embeddings.position_embeddings.weight"][first_position:][:MAX_POSITIONS]
    renamed = {
        "pieces.weight": state["embeddings.word_embeddings.weight"],
        "positions.weight": positions + state["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        renamed[f"norm.{kind}"] = state[f"embeddings.LayerNorm.{kind}"]
        for i in range(config.num_hidden_layers):
            layer = f"encoder.layer.{i}"
            renamed[f"blocks.{i}.attend.{kind}"] = torch.cat(
                [state[f"{layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")]
            )
            for ours, theirs in _PRETRAINED_PARTS.items():
                renamed[f"blocks.{i}.{ours}.{kind}"] = state[f"{layer}.{theirs}.{kind}"]
    return renamed
