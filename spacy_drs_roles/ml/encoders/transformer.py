"""A BERT or RoBERTa encoder that runs on packed sentences, with no padding."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

import numpy
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from ...batching import batches
from ...errors import DrsRolesError
from ..compressible import Dense, Embeddings, bfloat16_where_faster
from ..quantisation import usual_height
from ..shim import Network
from ..windows import Batch

MAX_PIECES_A_WORD = 8
MAX_POSITIONS = 482  # part of the stored format; later pieces share the last
CASES = 3  # lower case, a capital, all capitals
CHUNK_ROWS = 960  # small enough for the processor's cache
MAX_CACHED_WORDS = 50_000

# Our names for the parts of a Hugging Face layer.
_PRETRAINED_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


class _Sentence(NamedTuple):
    pieces: list[int]  # each is its id times CASES, plus its word's case
    positions: list[int]  # each piece's; those that share one are added up
    picks: Sequence[int]  # the position that stands for each word
    first_row: int

    def length(self) -> int:
        return self.positions[-1] + 1


class EncoderBlock(nn.Module):
    def __init__(
        self, width: int, inner_width: int, heads: int, head_width: int, epsilon: float
    ) -> None:
        super().__init__()
        self.head_width = head_width
        self.attend = Dense(width, 3 * heads * head_width)
        self.mix = Dense(heads * head_width, width)
        self.mix_norm = nn.LayerNorm(width, epsilon)
        self.widen = Dense(width, inner_width)
        self.narrow = Dense(inner_width, width)
        self.norm = nn.LayerNorm(width, epsilon)
        self.dropout = nn.Dropout()

    def forward(self, rows: Tensor, runs: list[tuple[int, int]]) -> Tensor:
        """rows: [n, width]. runs: (count, length) for each run of equally long sentences.

        Any rows after the runs are filler.
        """
        context = _attend(self.attend(rows).view(len(rows), 3, -1, self.head_width), runs)
        rows = self.mix_norm(rows + self.dropout(self.mix(context)))
        return self.norm(rows + self.dropout(self.narrow(gelu(self.widen(rows)))))


def _attend(projections: Tensor, runs: list[tuple[int, int]]) -> Tensor:
    """From queries, keys and values, [n, 3, heads, width], to [n, heads * width]."""
    sizes = [count * length for count, length in runs]
    # On short sentences, attention is quicker in float32 than in bfloat16.
    *parts, filler = projections.float().split([*sizes, len(projections) - sum(sizes)])
    contexts = []
    with torch.autocast(projections.device.type, enabled=False):
        for part, run in zip(parts, runs, strict=True):
            query, key, value = part.unflatten(0, run).permute(2, 0, 3, 1, 4).unbind()
            context = scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).flatten(0, 1))
    return torch.cat([*contexts, filler[:, 0]]).flatten(1)


class PackedTransformer(Network):
    """`tokenizer` is the JSON of a Hugging Face tokenizer, and `vocabulary` its size.

    With `marks_case`, each piece also gets a vector for its word's capitals, which an uncased
    tokenizer drops. Version 1 had none. `head_width` is 0 where the heads share all of `width`.
    `heads` and `inner_width` have a number for each block, or one for all. With `whole_words`, the
    blocks read one vector for each word, and no closing piece.
    """

    def __init__(
        self,
        *,
        tokenizer: str,
        vocabulary: int,
        width: int,
        inner_width: int | list[int],
        heads: int | list[int],
        depth: int,
        epsilon: float,
        frozen_layers: int = 0,
        mixed_precision: bool = True,
        marks_case: bool = False,
        head_width: int = 0,
        whole_words: bool = False,
    ) -> None:
        heads, inner_width = (numpy.broadcast_to(n, depth).tolist() for n in (heads, inner_width))
        head_width = head_width or width // heads[0]
        super().__init__(
            tokenizer=tokenizer,
            vocabulary=vocabulary,
            width=width,
            inner_width=inner_width,
            heads=heads,
            depth=depth,
            epsilon=epsilon,
            frozen_layers=frozen_layers,
            mixed_precision=mixed_precision,
            marks_case=marks_case,
            head_width=head_width,
            whole_words=whole_words,
        )
        self.width = width
        self.frozen_layers, self.mixed_precision = frozen_layers, mixed_precision
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.opener, self.closer = self.tokenizer.encode("").ids
        self.pieces = Embeddings(vocabulary, width)
        self.positions = Embeddings(MAX_POSITIONS, width)
        self.cases = Embeddings(CASES, width) if marks_case else None
        self.norm = nn.LayerNorm(width, epsilon)
        self.dropout = nn.Dropout()
        self.blocks = nn.ModuleList(
            EncoderBlock(width, *sizes, head_width, epsilon)
            for sizes in zip(inner_width, heads, strict=True)
        )
        self._cache: dict[str, tuple[list[int], int]] = {}

    @classmethod
    def from_pretrained(
        cls, name: str, depth: int = 0, frozen_layers: int = 0, mixed_precision: bool = True
    ) -> PackedTransformer:
        """`depth` keeps only so many of the first layers."""
        from transformers import AutoModel, AutoTokenizer

        pretrained = AutoModel.from_pretrained(name)
        config = pretrained.config
        config.num_hidden_layers = depth or config.num_hidden_layers
        if config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise DrsRolesError(
                f"{name} is not a BERT or RoBERTa model; use it through configs/transformer.cfg"
            )
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        network = cls(
            tokenizer=tokenizer.to_str(),
            marks_case=tokenizer.encode("Cat").ids == tokenizer.encode("cat").ids,
            vocabulary=config.vocab_size,
            width=config.hidden_size,
            inner_width=config.intermediate_size,
            heads=config.num_attention_heads,
            depth=config.num_hidden_layers,
            epsilon=config.layer_norm_eps,
            frozen_layers=frozen_layers,
            mixed_precision=mixed_precision,
        )
        first_position = 0 if config.model_type == "bert" else config.pad_token_id + 1
        weights = _rename(pretrained.state_dict(), config, first_position)
        network.load_state_dict(network.state_dict() | weights)
        return network

    def prepare_training(self, dropout: float) -> None:
        super().prepare_training(dropout)
        # Fixed piece vectors keep the words of the training data comparable with all others.
        frozen: list[nn.Module] = [self.pieces]
        if depth := self.frozen_layers:
            frozen += [self.positions, self.norm, *list(self.blocks)[:depth]]
        for layer in frozen:
            layer.requires_grad_(False)

    def forward(self, batch: Batch) -> Tensor:
        """Returns [words, width]."""
        sentences = []
        first_row = 0
        for window in batch.windows:
            sentences.append(self._split(window.words, first_row))
            first_row += len(window.words)
        sentences.sort(key=_Sentence.length)
        limit = CHUNK_ROWS if self.device.type == "cpu" and not self.training else inf
        vectors = self.norm.weight.new_empty(first_row, self.width)
        with bfloat16_where_faster(self.device, self.mixed_precision and self.pieces.scale is None):
            for chunk in batches(sentences, total=limit, size=_Sentence.length):
                rows, encoded = self._encode(chunk)
                vectors[rows] = encoded.float()
        return vectors

    def _encode(self, sentences: Sequence[_Sentence]) -> tuple[Tensor, Tensor]:
        pieces: list[int] = []
        slots: list[int] = []
        positions: list[int] = []
        picked: list[int] = []
        rows: list[int] = []
        for sentence in sentences:
            start = len(positions)
            pieces += sentence.pieces
            slots += [start + position for position in sentence.positions]
            picked += [start + pick for pick in sentence.picks]
            rows += range(sentence.first_row, sentence.first_row + len(sentence.picks))
            positions += range(sentence.length())
        positions += [0] * (usual_height(len(positions)) - len(positions))
        hidden = self._embed(*map(self._tensor, (pieces, slots, positions)))
        runs = [(len(list(run)), size) for size, run in groupby(map(_Sentence.length, sentences))]
        for block in self.blocks:
            hidden = block(hidden, runs)
        return self._tensor(rows), hidden.index_select(0, self._tensor(picked))

    def _tensor(self, numbers: list[int]) -> Tensor:
        return torch.from_numpy(numpy.array(numbers)).to(self.device)

    def _embed(self, pieces: Tensor, slots: Tensor, positions: Tensor) -> Tensor:
        """Each piece is added to its slot, and each slot has a position."""
        shares = slots.bincount()[slots, None].float().rsqrt()
        hidden = self.positions(positions.clamp(max=MAX_POSITIONS - 1))
        hidden = hidden.index_add(0, slots, self.pieces(pieces // CASES) * shares)
        if self.cases:
            hidden = hidden.index_add(0, slots, self.cases(pieces % CASES) * shares)
        return self.dropout(self.norm(hidden))

    def _split(self, words: list[str], first_row: int) -> _Sentence:
        pieces, positions, picks = [self.opener * CASES], [0], []
        for position, word in enumerate(words, 1):
            added, pick = self._cache.get(word) or self._split_word(word)
            picks.append(len(pieces) + pick)
            positions += [position] * len(added)
            pieces += added
        if self.spec["whole_words"]:
            return _Sentence(pieces, positions, range(1, len(words) + 1), first_row)
        pieces.append(self.closer * CASES)
        return _Sentence(pieces, list(range(len(pieces))), picks, first_row)

    def _split_word(self, word: str) -> tuple[list[int], int]:
        # The last piece with a letter stands for the word, so that "New York" gets the same
        # vector as one token that "York" gets as the second of two.
        encoding = self.tokenizer.encode(f" {word}", add_special_tokens=False)
        case = word[0].isupper() + (len(word) > 1 and word.isupper())
        pieces = [i * CASES + case for i in encoding.ids[-MAX_PIECES_A_WORD:] or [self.closer]]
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
