"""Making a pretrained encoder smaller before it is trained."""

import torch
from torch import Tensor

from ..windows import Batch
from .transformer import Block, PackedTransformer

RIDGE = 0.01


@torch.no_grad()
def prune_inner_layers(network: PackedTransformer, sample: Batch, width: int) -> None:
    """Keep the units of each feed-forward layer that move its output most on the sample."""
    seen: list[Tensor] = []
    for block in network.blocks:
        assert isinstance(block, Block)
        with block.narrow.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
            network.eval()(sample)
        _keep_units(block, torch.cat(seen).float(), width)
        seen.clear()
    network.spec["inner_width"] = width


def _keep_units(block: Block, activations: Tensor, width: int) -> None:
    """The kept units stand in for the others, as far as least squares lets them."""
    widen, narrow = block.widen, block.narrow
    mean, covariance = activations.mean(0), activations.T.cov()
    effect = covariance.diagonal().sqrt() * narrow.weight.norm(dim=0)
    kept = effect.topk(width).indices.sort().values
    covariance.diagonal().add_(RIDGE * covariance.diagonal().mean())
    weight = narrow.weight @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T
    narrow.bias += narrow.weight @ mean - weight @ mean[kept]
    narrow.assign(weight, None)
    widen.assign(widen.weight[kept], None)
    widen.bias = torch.nn.Parameter(widen.bias[kept])
