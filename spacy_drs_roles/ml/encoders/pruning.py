"""Making an encoder smaller, before it is trained or trained again."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from simplemma.strategies import DefaultDictionaryFactory
from torch import Tensor

from ...batching import batches
from ...errors import DrsRolesError
from ..compressible import Dense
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
def prune_blocks(
    network: PackedTransformer,
    sample: Batch,
    heads: Sequence[int] = (0,),
    inner_width: Sequence[int] = (0,),
) -> None:
    """Keep the heads and the feed-forward units that move each block's output most on the sample.

    Give a number for each block, or one for all. 0, or more than the block has, keeps all.
    """
    spec = network.spec
    for name, wanted in ("heads", heads), ("inner_width", inner_width):
        if len(wanted) not in (1, spec["depth"]):
            cause = f"{name} has {len(wanted)} numbers, but the encoder has {spec['depth']} layers"
            raise DrsRolesError(cause)
    for i, block in enumerate(network.blocks):
        assert isinstance(block, EncoderBlock)
        if 0 < (count := heads[i % len(heads)]) < spec["heads"][i]:
            kept = _keep_inputs(block.mix, network, sample, count, block.head_width)
            _keep_outputs(block.attend, torch.arange(len(block.attend.bias)).view(3, -1)[:, kept])
            spec["heads"][i] = count
        if 0 < (count := inner_width[i % len(inner_width)]) < spec["inner_width"][i]:
            _keep_outputs(block.widen, _keep_inputs(block.narrow, network, sample, count, 1))
            spec["inner_width"][i] = count


def _keep_inputs(
    layer: Dense, network: PackedTransformer, sample: Batch, groups: int, size: int
) -> Tensor:
    """Keep so many groups of inputs. They stand in for the others as far as least squares can."""
    seen: list[Tensor] = []
    with layer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        network.eval()(sample)
    activations = torch.cat(seen).float()
    mean, covariance = activations.mean(0), activations.T.cov()
    effect = covariance.diagonal() * layer.weight.square().sum(0)
    best = effect.view(-1, size).sum(1).topk(groups).indices.sort().values
    kept = (best[:, None] * size + torch.arange(size)).flatten()
    covariance.diagonal().add_(RIDGE * covariance.diagonal().mean())
    weight = layer.weight @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T
    layer.bias.add_(layer.weight @ mean - weight @ mean[kept])
    layer.assign(weight, None)
    return kept


def _keep_outputs(layer: Dense, kept: Tensor) -> None:
    layer.assign(layer.weight[kept.flatten()], None)
    layer.bias = torch.nn.Parameter(layer.bias[kept.flatten()])
