"""Attention within each of several sentences, whose pieces lie one after the other."""

from collections.abc import Callable, Sequence
from itertools import groupby

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

# From queries, keys and values, [pieces, 3, heads, width], to [pieces, heads * width].
Attention = Callable[[Tensor], Tensor]


def by_length(lengths: Sequence[int]) -> Attention:
    """One call for each run of equally long sentences. Pieces after the last one are filler."""
    runs = [(len(list(run)), length) for length, run in groupby(lengths)]
    sizes, total = [count * length for count, length in runs], sum(lengths)

    def attend(projections: Tensor) -> Tensor:
        # On short sentences, attention is quicker in float32 than in bfloat16.
        *parts, filler = projections.float().split([*sizes, len(projections) - total])
        with torch.autocast(projections.device.type, enabled=False):
            found = [_attend(p.unflatten(0, run)) for p, run in zip(parts, runs, strict=True)]
        return torch.cat([*found, filler[:, 0].flatten(1)])

    return attend


def padded(lengths: Sequence[int], device: torch.device) -> Attention:
    """One call for all sentences, for a GPU, where calls cost more than padding does."""
    is_piece = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    places = is_piece.flatten().nonzero()[:, 0].to(device)
    mask = is_piece[:, None, None].to(device)

    def attend(projections: Tensor) -> Tensor:
        spread = projections.new_zeros(is_piece.numel(), *projections.shape[1:])
        sentences = spread.index_copy_(0, places, projections).unflatten(0, is_piece.shape)
        return _attend(sentences, mask).index_select(0, places)

    return attend


def _attend(sentences: Tensor, mask: Tensor | None = None) -> Tensor:
    """[sentences, length, 3, heads, width] to [sentences * length, heads * width]."""
    query, key, value = sentences.permute(2, 0, 3, 1, 4).unbind()
    context = scaled_dot_product_attention(query, key, value, mask)
    return context.transpose(1, 2).reshape(sentences.shape[0] * sentences.shape[1], -1)
