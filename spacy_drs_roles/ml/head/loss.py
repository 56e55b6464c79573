"""The head's loss against its targets."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ...srl.frames import DEPENDENCIES
from . import Scores, pair_keys
from .inventory import Inventory
from .senses import SenseScores
from .targets import IGNORED, RoleTargets, SenseTargets, Targets

SPAN_WEIGHT = 0.4
TAG_WEIGHT = 0.15
SENSE_WEIGHT = 0.4
DEPENDENCY_WEIGHT = 0.3


def compute_loss(scores: Scores, targets: Targets, inventory: Inventory) -> Tensor:
    """The summed loss of all tasks, for each window on average."""
    losses = []
    for i, (name, wanted) in enumerate(targets.roles.items()):
        # The scored pairs are sorted, and include every target pair.
        keys = [pair_keys(pairs, len(scores.unary)) for pairs in (scores.pairs, wanted.pairs)]
        places = torch.searchsorted(*keys)
        loss = _role_loss(scores.roles[:, inventory.columns_of(name)], scores.pairs, wanted, places)
        loss = loss + _unary_loss(scores.unary[:, i], wanted, targets.is_owned)
        losses.append(loss * (DEPENDENCY_WEIGHT if name == DEPENDENCIES else 1.0))
        spans = scores.spans[torch.searchsorted(scores.spanned, places)].flatten(0, 1)
        edges = wanted.spans.flatten().clamp(max=spans.shape[1] - 1)
        losses.append(
            SPAN_WEIGHT * cross_entropy(spans, edges, ignore_index=IGNORED, reduction="sum")
        )
    for name, logits in scores.tags.items():
        losses.append(TAG_WEIGHT * cross_entropy(logits, targets.tags[name], reduction="sum"))
    if scores.senses and targets.senses:
        losses.append(SENSE_WEIGHT * _sense_loss(scores.senses, targets.senses))
    return torch.stack(losses).sum() / len(scores.windows)


def _role_loss(logits: Tensor, pairs: Tensor, wanted: RoleTargets, places: Tensor) -> Tensor:
    """Pairs that are neither targets nor open have "no role"."""
    is_empty = ~wanted.is_open.gather(0, pairs).any(1)
    is_empty[places] = False
    logs = logits.log_softmax(-1)
    given = logs[places]
    given = torch.cat([given, given[:, 1:].logsumexp(-1, keepdim=True)], -1)
    return -(logs[:, 0] * is_empty).sum() - (given * wanted.roles).sum()


def _unary_loss(logits: Tensor, wanted: RoleTargets, is_owned: Tensor) -> Tensor:
    mass = wanted.roles[:, 1:].sum(1, keepdim=True).clamp(max=1).expand(-1, 2)
    unary = torch.zeros_like(logits).scatter_reduce_(0, wanted.pairs, mass, "amax")
    is_known = ~wanted.is_open | (unary > 0)
    is_known[:, 0] &= is_owned
    return binary_cross_entropy_with_logits(logits, unary, is_known.float(), reduction="sum")


def _sense_loss(scores: SenseScores, wanted: SenseTargets) -> Tensor:
    members = scores.probabilities[wanted.members]
    totals = torch.zeros_like(wanted.weights).index_add(0, wanted.groups, members)
    return -((totals + 1e-12).log() * wanted.weights).sum()
