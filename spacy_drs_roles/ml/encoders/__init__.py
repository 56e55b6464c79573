"""Thinc architectures that give a vector for each word of a batch's windows."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ...errors import DrsRolesError
from ..shim import NetworkShim
from ..windows import Batch
from .bilstm import CharacterBiLstm
from .pruning import prune_blocks, prune_vocabulary
from .transformer import PackedTransformer
from .verbnet import LEARN_RATE_SCALE, VerbHints, read_verbnet

SHAPE_DOCS = 10  # enough for a layer to infer its shapes

Backprop = Callable[[Tensor], None]


@spacy.registry.architectures("spacy-drs-roles.PackedTransformer.v1")
def build_packed_transformer(
    name: str,
    frozen_layers: int = 0,
    mixed_precision: bool = True,
    depth: int = 0,
    inner_width: int = 0,
    languages: list[str] = [],  # noqa: B006 (the config system reads this default)
) -> Model[Batch, Tensor]:
    """A pretrained BERT or RoBERTa, fetched by name when training starts and never on loading.

    `depth` and `inner_width`, unless 0, cut its layers and their feed-forward units to so many.
    `languages` cuts a multilingual vocabulary to their words.
    """
    settings = {
        "depth": int(depth),
        "frozen_layers": int(frozen_layers),
        "mixed_precision": bool(mixed_precision),
    }
    return Model(
        "packed_transformer",
        _run_network,
        init=_initialize_transformer,
        attrs={
            "pretrained": name,
            "settings": settings,
            "inner_width": int(inner_width),
            "languages": list(languages),
            "dropout_rate": 0.0,
        },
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


@spacy.registry.architectures("spacy-drs-roles.VerbNetHints.v1")
def build_verbnet_hints(
    encoder: Model[Batch, Tensor], path: str, width: int = 128, hidden_share: float = 0.25
) -> Model[Batch, Tensor]:
    """Add a vector of each word's VerbNet classes and frames to another encoder's."""
    settings = {"width": int(width), "hidden_share": float(hidden_share)}
    return Model(
        "verbnet_hints",
        _run_hints,
        init=_initialize_hints,
        layers=[encoder],
        attrs={"path": path, "settings": settings, "dropout_rate": 0.0},
        shims=[NetworkShim(VerbHints, LEARN_RATE_SCALE)],
    )


def _initialize_hints(model: Any, X: Batch, Y: None = None) -> None:
    verbs = read_verbnet(Path(model.attrs["path"]))
    hints = VerbHints(verbs=verbs, language=X.docs[0].lang_, **model.attrs["settings"])
    model.shims[0].set_network(hints)
    model.layers[0].initialize(X=X)


def _initialize_transformer(model: Any, X: Batch, Y: None = None) -> None:
    network = PackedTransformer.from_pretrained(
        model.attrs["pretrained"], **model.attrs["settings"]
    )
    if model.attrs["languages"]:
        network = prune_vocabulary(network, model.attrs["languages"])
    prune_blocks(network, X, inner_width=[model.attrs["inner_width"]])
    model.shims[0].set_network(network)


def _initialize_bilstm(model: Any, X: Batch, Y: None = None) -> None:
    rows, width = X.docs[0].vocab.vectors.shape
    if not rows:
        raise DrsRolesError("the BiLSTM needs static vectors: pass --paths.vectors en_core_web_md")
    model.shims[0].set_network(CharacterBiLstm(vector_width=width, **model.attrs["settings"]))


def _initialize_tok2vec(model: Model, X: Batch, Y: None = None) -> None:
    model.layers[0].initialize(X=list(X.docs[:SHAPE_DOCS]))


def _run_network(model: Any, batch: Batch, is_train: bool) -> tuple[Tensor, Backprop]:
    network = model.shims[0].network
    if is_train:
        network.prepare_training(model.attrs["dropout_rate"])
    elif network.training:
        network.eval()
    with torch.set_grad_enabled(is_train):
        vectors = network(batch)
    return vectors.detach(), vectors.backward if vectors.requires_grad else lambda gradient: None


def _run_hints(model: Any, batch: Batch, is_train: bool) -> tuple[Tensor, Backprop]:
    hints, backprop_hints = _run_network(model, batch, is_train)
    seen = model.shims[0].network.hide_verbs(batch) if is_train else batch
    vectors, backprop_vectors = model.layers[0](seen, is_train)

    def backprop(gradient: Tensor) -> None:
        backprop_vectors(gradient[:, : vectors.shape[1]])
        backprop_hints(gradient[:, vectors.shape[1] :])

    return torch.cat([vectors, hints], 1), backprop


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
