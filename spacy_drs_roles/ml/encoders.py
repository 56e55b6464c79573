"""Thinc architectures that give a vector for each word of a batch's windows."""

from collections.abc import Callable
from typing import Any

import spacy
import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..errors import DrsRolesError
from .bilstm import CharacterBiLstm
from .shim import NetworkShim
from .transformer import PackedTransformer
from .windows import Batch

Encoder = Model[Batch, Tensor]
Backprop = Callable[[Tensor], None]


@spacy.registry.architectures("spacy-drs-roles.PackedTransformer.v1")
def build_packed_transformer(
    name: str, frozen_layers: int = 0, mixed_precision: bool = True
) -> Model[Batch, Tensor]:
    """A pretrained BERT or RoBERTa, fetched by name when training starts and never on loading."""
    settings = {"frozen_layers": int(frozen_layers), "mixed_precision": bool(mixed_precision)}
    return Model(
        "packed_transformer",
        _run_network,
        init=_initialize_transformer,
        attrs={"pretrained": name, "settings": settings, "dropout_rate": 0.0},
        shims=[NetworkShim(PackedTransformer)],
    )


@spacy.registry.architectures("spacy-drs-roles.CharacterBiLSTM.v1")
def build_character_bilstm(
    state: int = 200,
    depth: int = 3,
    character_width: int = 8,
    filters: int = 50,
    word_width: int = 64,
) -> Model[Batch, Tensor]:
    """The paper's encoder, over the pipeline's static vectors."""
    sizes = {
        "state": state,
        "depth": depth,
        "character_width": character_width,
        "filters": filters,
        "word_width": word_width,
    }
    return Model(
        "character_bilstm",
        _run_network,
        init=_initialize_bilstm,
        attrs={"settings": {key: int(size) for key, size in sizes.items()}, "dropout_rate": 0.0},
        shims=[NetworkShim(CharacterBiLstm)],
    )


@spacy.registry.architectures("spacy-drs-roles.Tok2VecEncoder.v1")
def build_tok2vec_encoder(tok2vec: Model[list[Doc], list[Floats2d]]) -> Model[Batch, Tensor]:
    """Any spaCy tok2vec layer or listener, including those of spacy-transformers."""
    return Model("tok2vec_encoder", _run_tok2vec, init=_initialize_tok2vec, layers=[tok2vec])


def _initialize_transformer(model: Any, X: Batch, Y: None = None) -> None:
    network = PackedTransformer.from_pretrained(
        model.attrs["pretrained"], **model.attrs["settings"]
    )
    model.shims[0].set_network(network)


def _initialize_bilstm(model: Any, X: Batch, Y: None = None) -> None:
    rows, width = X.docs[0].vocab.vectors.shape
    if not rows:
        raise DrsRolesError("the BiLSTM needs static vectors: pass --paths.vectors en_core_web_md")
    model.shims[0].set_network(CharacterBiLstm(vector_width=width, **model.attrs["settings"]))


def _initialize_tok2vec(model: Model, X: Batch, Y: None = None) -> None:
    model.layers[0].initialize(X=list(X.docs))


def _run_network(model: Any, batch: Batch, is_train: bool) -> tuple[Tensor, Backprop]:
    network = model.shims[0].network
    if is_train:
        network.prepare_training(model.attrs["dropout_rate"])
    elif network.training:
        network.eval()
    with torch.set_grad_enabled(is_train):
        vectors = network(batch)
    return vectors.detach(), vectors.backward if vectors.requires_grad else lambda gradient: None


def _run_tok2vec(model: Model, batch: Batch, is_train: bool) -> tuple[Tensor, Backprop]:
    arrays, backprop_arrays = model.layers[0](list(batch.docs), is_train)
    # spacy-transformers gives an empty Doc an array without columns.
    tokens = torch.cat([xp2torch(array) for array in arrays if len(array)]).float()
    lengths = [len(doc) for doc in batch.docs]
    starts = [0, *torch.tensor(lengths).cumsum(0).tolist()]
    rows = [starts[window.doc] + i for window in batch.windows for i in window.positions]
    index = torch.tensor(rows, device=tokens.device)

    def backprop(gradient: Tensor) -> None:
        d_tokens = torch.zeros_like(tokens).index_add_(0, index, gradient)
        backprop_arrays([torch2xp(part) for part in d_tokens.split(lengths)])

    return tokens[index], backprop
