"""The paper's encoder: a character CNN and static vectors under a highway BiLSTM."""

from zlib import crc32

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...batching import batches
from ...errors import DrsRolesError
from ..compressible import bfloat16_where_faster
from ..shim import Network
from ..windows import Batch

CHARACTERS_A_WORD = 16
FILTER_WIDTHS = (3, 4, 5)
CHUNK_WORDS = 2048
WORD_ROWS = 2**15
STEM_LETTERS = 4
WORD_DROPOUT = 0.15
WORD_GAIN = 8.0  # a rare word gets few updates, so each must count


class HighwayLayer(nn.Module):
    def __init__(self, inputs: int, state: int) -> None:
        super().__init__()
        self.rightwards = nn.LSTM(inputs, state, batch_first=True)
        self.leftwards = nn.LSTM(inputs, state, batch_first=True)
        self.gate = nn.Linear(2 * state, 2 * state) if inputs == 2 * state else None
        self.dropout = nn.Dropout()
        for name, weight in self.named_parameters():
            if "weight_" in name:
                for gate_weight in weight.chunk(4):
                    nn.init.orthogonal_(gate_weight)

    def forward(self, words: Tensor, mirror: Tensor) -> Tensor:
        """words: [sentences, length, inputs]. mirror reverses each sentence but not its padding."""
        rows = torch.arange(len(words), device=words.device)[:, None]
        leftwards = self.leftwards(words[rows, mirror])[0][rows, mirror]
        states = self.dropout(torch.cat([self.rightwards(words)[0], leftwards], -1))
        if self.gate is None:
            return states
        gate = self.gate(states).sigmoid()
        return gate * states + (1 - gate) * words


class CharacterBiLstm(Network):
    def __init__(
        self,
        *,
        vector_width: int,
        word_width: int,
        character_width: int,
        filters: int,
        state: int,
        depth: int,
    ) -> None:
        super().__init__(
            vector_width=vector_width,
            word_width=word_width,
            character_width=character_width,
            filters=filters,
            state=state,
            depth=depth,
        )
        self.vector_width = vector_width
        self.width = 2 * state
        self.characters = nn.Embedding(256, character_width, padding_idx=0)
        self.filters = nn.ModuleList(
            nn.Conv1d(character_width, filters, width) for width in FILTER_WIDTHS
        )
        self.dropout = nn.Dropout()
        # Zeros, so that a word that training never saw adds nothing.
        self.words = nn.Parameter(torch.zeros(WORD_ROWS, word_width))
        inputs = vector_width + word_width + filters * len(FILTER_WIDTHS)
        self.layers = nn.ModuleList(
            HighwayLayer(self.width if i else inputs, state) for i in range(depth)
        )

    def forward(self, batch: Batch) -> Tensor:
        """Returns [words, width]."""
        # "New York" is read as two words, as in training, and the last stands for the token.
        tokens = [[word.split() for word in window.words] for window in batch.windows]
        sentences = [[word for token in sentence for word in token] for sentence in tokens]
        encoded = []
        for chunk in batches(sentences, total=CHUNK_WORDS):
            words = [word for sentence in chunk for word in sentence]
            sizes = list(map(len, chunk))
            parts = [self._look_up(words, batch), self._identify(words), self._spell(words)]
            inputs = torch.cat(parts, -1)
            hidden = pad_sequence(list(self.dropout(inputs).split(sizes)), batch_first=True)
            lengths = torch.tensor(sizes, device=self.device)[:, None]
            steps = torch.arange(hidden.shape[1], device=self.device)
            mirror = torch.where(steps < lengths, lengths - 1 - steps, steps)
            with bfloat16_where_faster(self.device, self.training):
                for layer in self.layers:
                    hidden = layer(hidden, mirror)
            encoded.append(hidden[steps < lengths].float())
        lengths = torch.tensor([len(token) for sentence in tokens for token in sentence])
        return torch.cat(encoded)[lengths.cumsum(0) - 1]

    def _look_up(self, words: list[str], batch: Batch) -> Tensor:
        vectors = batch.docs[0].vocab.vectors
        if vectors.shape[1] != self.vector_width:
            raise DrsRolesError("this labeller needs the static vectors that it was trained with")
        rows = vectors.find(keys=words)
        rows = numpy.where(rows < 0, vectors.find(keys=[w.lower() for w in words]), rows)
        found = torch.as_tensor(vectors.data[rows] * (rows >= 0)[:, None], device=self.device)
        return nn.functional.normalize(found) * self.vector_width**0.5 / 2

    def _identify(self, words: list[str]) -> Tensor:
        """Learnt vectors, since a pruned table gives "saw" and "laughed" the same static one."""
        keys = [(word, f"{word[:STEM_LETTERS]}-") for word in map(str.lower, words)]
        rows = [[crc32(key.encode()) % WORD_ROWS for key in pair] for pair in keys]
        vectors = self.words[torch.tensor(rows, device=self.device)] * WORD_GAIN
        kept = nn.functional.dropout(
            vectors.new_ones(len(words), 2, 1), WORD_DROPOUT, self.training
        )
        return (vectors * kept).sum(1)

    def _spell(self, words: list[str]) -> Tensor:
        spellings = b"".join(
            word.encode()[-CHARACTERS_A_WORD:].ljust(CHARACTERS_A_WORD, b"\0") for word in words
        )
        codes = torch.frombuffer(bytearray(spellings), dtype=torch.uint8).to(self.device).long()
        characters = self.characters(codes.view(len(words), -1)).transpose(1, 2)
        return torch.cat([filters(characters).relu().amax(-1) for filters in self.filters], -1)
