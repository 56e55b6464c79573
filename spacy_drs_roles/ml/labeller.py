"""The labeller as a Thinc model: an encoder under the role head."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

import spacy
import torch
from thinc.api import Model
from torch import Tensor

from ..batching import batches
from .head import RoleHead, Scores, Wanted
from .head.inventory import Inventory
from .shim import NetworkShim
from .windows import WINDOW_WORDS, Batch, Window

ENCODED_WORDS = 2700
CHUNK_WORDS = 900
SPAN_REACH = 64


class Request(NamedTuple):
    batch: Batch
    wanted: Wanted


@spacy.registry.architectures("spacy-drs-roles.RoleLabeller.v1")
def build_role_labeller(
    encoder: Model[Batch, Tensor],
    hidden: int = 256,
    predicate_beam: float = 0.6,
    argument_beam: float = 0.8,
    tags: list[str] = [],  # noqa: B006 (the config system reads this default)
    learn_rate_scale: float = 1.0,
) -> Model[Request, Iterable[Scores]]:
    """Find predicates, arguments and roles jointly.

    The beams are the shares of a sentence's words that stay candidates. `tags` names the layers to
    learn as extra tasks. The head learns `learn_rate_scale` times as fast as the encoder.
    """
    settings = {"hidden": int(hidden), "beam": [float(predicate_beam), float(argument_beam)]}
    return Model(
        "role_labeller",
        _forward,
        init=_initialize,
        layers=[encoder],
        attrs={"settings": settings, "tags": list(tags), "dropout_rate": 0.0},
        shims=[NetworkShim(RoleHead, float(learn_rate_scale))],
    )


def _initialize(model: Any, X: Request, Y: Inventory) -> None:
    encoder = model.layers[0]
    encoder.initialize(X=X.batch)
    first = Batch(X.batch.docs[:1], [w for w in X.batch.windows if w.doc == 0])
    listener = next((node for node in encoder.walk() if "listener" in node.name), None)
    width = listener.get_dim("nO") if listener else encoder.predict(first).shape[1]
    sizes = {"span_reach": SPAN_REACH, "window_words": WINDOW_WORDS, **model.attrs["settings"]}
    head = RoleHead(width=width, inventory=Y.to_dict(), **sizes)
    model.shims[0].set_network(head)


def _forward(
    model: Any, request: Request, is_train: bool
) -> tuple[Iterable[Scores], Callable[[Tensor], None]]:
    """In training, the callback takes the loss itself, and torch finds the head's gradients."""
    head = model.shims[0].network
    if not is_train:
        if head.training:
            head.eval()
        return _score_in_chunks(model.layers[0], head, request), lambda loss: None
    vectors, backprop_encoder = model.layers[0](request.batch, is_train)
    head.prepare_training(model.attrs["dropout_rate"])
    vectors.requires_grad_()

    def backprop(loss: Tensor) -> None:
        loss.backward()
        backprop_encoder(vectors.grad)

    return [head(vectors, request.batch.windows, request.wanted)], backprop


@torch.inference_mode()
def _score_in_chunks(encoder: Model, head: RoleHead, request: Request) -> Iterator[Scores]:
    """Lazily, so that a long Doc's vectors and pair scores are never all in memory."""
    batch = request.batch
    # A spaCy layer reads whole Docs, whichever windows are asked for.
    reads_docs = any(node.name == "tok2vec_encoder" for node in encoder.walk())
    for encoded in _by_words(batch.windows, inf if reads_docs else ENCODED_WORDS):
        vectors, start = encoder.predict(batch._replace(windows=encoded)), 0
        for windows in _by_words(encoded, CHUNK_WORDS):
            end = start + sum(len(window.words) for window in windows)
            yield head(vectors[start:end], windows, request.wanted)
            start = end


def _by_words(windows: list[Window], words: float) -> Iterator[list[Window]]:
    return batches(windows, total=words, size=lambda window: len(window.words))
