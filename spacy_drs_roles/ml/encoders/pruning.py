"""Making a pretrained encoder smaller before it is trained."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from simplemma.strategies import DefaultDictionaryFactory
from torch import Tensor

from ...batching import batches
from ...errors import DrsRolesError
from ..windows import Batch
from .transformer import EncoderBlock, PackedTransformer

RIDGE = 0.01
LAST_LATIN_LETTER = "\u024f"
WORD_START = "\u2581"


def prune_vocabulary(network: PackedTransformer, languages: Sequence[str]) -> PackedTransformer:
    """Keep the pieces that spell those languages' words, and all numbers and short Latin pieces."""
    description = json.loads(network.spec["tokenizer"])
    if description["model"]["type"] != "Unigram":
        raise DrsRolesError("`languages` can only cut a SentencePiece vocabulary, such as XLM-R's")
    pieces = description["model"]["vocab"]
    used = {i for i, (piece, _) in enumerate(pieces) if _is_basic(piece.lstrip(WORD_START))}
    used.update(range(description["model"]["unk_id"] + 1))  # the special pieces keep their ids
    for words in batches(_words(languages), 1000):
        used.update(network.tokenizer.encode(" ".join(words)).ids)
    kept = sorted(used)
    description["model"]["vocab"] = [pieces[i] for i in kept]
    description["added_tokens"] = [t for t in description["added_tokens"] if t["id"] in used]
    changes = {"tokenizer": json.dumps(description, ensure_ascii=False), "vocabulary": len(kept)}
    spec: dict[str, Any] = network.spec | changes
    pruned = PackedTransformer(**spec)
    pruned.load_state_dict(network.state_dict() | {"pieces.weight": network.pieces.weight[kept]})
    return pruned


def _is_basic(piece: str) -> bool:
    is_latin = all(letter <= LAST_LATIN_LETTER or letter in "–—€" for letter in piece)
    return is_latin and (len(piece) <= 2 or not piece.isalpha())


def _words(languages: Sequence[str]) -> Iterator[str]:
    for language in languages:
        for word in DefaultDictionaryFactory().get_dictionary(language):
            yield from {word, word.capitalize()}


@torch.no_grad()
def prune_inner_layers(network: PackedTransformer, sample: Batch, width: int) -> None:
    """Keep the units of each feed-forward layer that move its output most on the sample."""
    seen: list[Tensor] = []
    for block in network.blocks:
        assert isinstance(block, EncoderBlock)
        with block.narrow.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
            network.eval()(sample)
        _keep_units(block, torch.cat(seen).float(), width)
        seen.clear()
    network.spec["inner_width"] = width


def _keep_units(block: EncoderBlock, activations: Tensor, width: int) -> None:
    """The kept units stand in for the others, as far as least squares lets them."""
    widen, narrow = block.widen, block.narrow
    mean, covariance = activations.mean(0), activations.T.cov()
    effect = covariance.diagonal().sqrt() * narrow.weight.norm(dim=0)
    kept = effect.topk(width).indices.sort().values
    covariance.diagonal().add_(RIDGE * covariance.diagonal().mean())
    weight = narrow.weight @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T
    narrow.bias.add_(narrow.weight @ mean - weight @ mean[kept])
    narrow.assign(weight, None)
    widen.assign(widen.weight[kept], None)
    widen.bias = torch.nn.Parameter(widen.bias[kept])
