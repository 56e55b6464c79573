"""Reference frames as the head's training targets, and the loss against them."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..srl.frames import Argument, Labelling
from .head import SPAN_REACH, Scores
from .inventory import Inventory, encode_tag
from .windows import Window

IGNORED = -100  # the class that cross_entropy skips
SPAN_WEIGHT = 0.3
TAG_WEIGHT = 0.2


class Targets(NamedTuple):
    """Model-labelled references give probabilities where gold ones give ones and zeros."""

    pairs: Tensor  # [pairs, 2]: the rows of predicate and head
    roles: Tensor  # [pairs, 1 + labels]
    spans: Tensor  # [pairs, 2]
    is_open: Tensor  # [words, 2]: may be the predicate, or the head, of a role that we lack
    is_owned: Tensor  # [words]
    tags: dict[str, Tensor]  # [words]


def make_targets(
    windows: Sequence[Window],
    references: Sequence[Labelling],
    inventory: Inventory,
    device: torch.device,
) -> Targets:
    """The references are on the tokens of the windows' Docs."""
    columns = {label: i for i, label in enumerate(inventory.labels, 1)}
    tag_ids = {name: {t: i for i, t in enumerate(tags)} for name, tags in inventory.tags.items()}
    by_predicate = [_pairs_by_predicate(reference) for reference in references]
    pairs, roles, spans = [], [], []
    is_open: list[tuple[bool, bool]] = []
    is_owned: list[bool] = []
    tags: dict[str, list[int]] = {name: [] for name in tag_ids}
    for window in windows:
        reference = references[window.doc]
        rows = {position: len(is_open) + i for i, position in enumerate(window.positions)}
        for i in window.owned:
            predicate = window.positions[i]
            for head, (labels, argument) in by_predicate[window.doc].get(predicate, {}).items():
                if head in rows and head != predicate:
                    pairs.append((rows[predicate], rows[head]))
                    roles.append(_distribution(labels, columns))
                    spans.append(_span(argument, window.positions))
        is_owned += [i in window.owned for i in range(len(rows))]
        is_open += [(p in reference.open_predicates, p in reference.open_heads) for p in rows]
        for name, ids in tag_ids.items():
            layer = reference.tags.get(name)
            for position, word in zip(window.positions, window.words, strict=True):
                value = layer[position] if layer else None
                tag = None if value is None else encode_tag(name, word, value)
                tags[name].append(IGNORED if tag is None else ids.get(tag, IGNORED))
    return Targets(
        torch.tensor(pairs, dtype=torch.long, device=device).view(-1, 2),
        torch.tensor(roles, device=device).view(-1, 1 + len(columns)),
        torch.tensor(spans, dtype=torch.long, device=device).view(-1, 2),
        torch.tensor(is_open, device=device),
        torch.tensor(is_owned, device=device),
        {name: torch.tensor(ids, device=device) for name, ids in tags.items()},
    )


_Pair = tuple[list[tuple[str, float]], Argument | None]


def _pairs_by_predicate(reference: Labelling) -> dict[int, dict[int, _Pair]]:
    found: dict[int, dict[int, _Pair]] = {}
    for frame in reference.frames:
        heads = found.setdefault(frame.predicate, {})
        for argument in frame.arguments:
            labels, _ = heads.setdefault(argument.head, ([], argument))
            labels.append((argument.label, 1.0 if argument.score is None else argument.score))
            labels += argument.alternatives
    for pair in reference.candidates:
        found.setdefault(pair.predicate, {}).setdefault(pair.head, (list(pair.labels), None))
    return found


def _distribution(labels: list[tuple[str, float]], columns: dict[str, int]) -> list[float]:
    row = [0.0] * (1 + len(columns))
    total = sum(probability for _, probability in labels)
    row[0] = max(0.0, 1 - total)
    for label, probability in labels:
        if label in columns:
            row[columns[label]] += probability / max(1.0, total)
    return row


def _span(argument: Argument | None, positions: list[int]) -> tuple[int, int]:
    if argument is None or argument.head_only:
        return IGNORED, IGNORED
    before = sum(argument.start <= position < argument.head for position in positions)
    after = sum(argument.head < position < argument.end for position in positions)
    return min(before, SPAN_REACH - 1), min(after, SPAN_REACH - 1)


def compute_loss(scores: Scores, targets: Targets) -> Tensor:
    """The summed loss of all tasks, for each window on average."""
    # The scored pairs are sorted and include every target pair. The rest have "no role".
    weights = scores.pairs.new_tensor([len(scores.unary), 1])
    scored_keys = (scores.pairs * weights).sum(1)
    places = torch.searchsorted(scored_keys, (targets.pairs * weights).sum(1))
    roles = torch.zeros_like(scores.roles)
    is_masked = targets.is_open.gather(0, scores.pairs).any(1)
    roles[:, 0] = (~is_masked).float()
    roles[places] = targets.roles
    loss = cross_entropy(scores.roles, roles, reduction="sum")

    mass = targets.roles[:, 1:].sum(1, keepdim=True).clamp(max=1).expand(-1, 2)
    unary = torch.zeros_like(scores.unary).scatter_reduce_(0, targets.pairs, mass, "amax")
    is_known = ~targets.is_open | (unary > 0)
    is_known[:, 0] &= targets.is_owned
    loss = loss + binary_cross_entropy_with_logits(
        scores.unary, unary, weight=is_known.float(), reduction="sum"
    )

    spans = torch.full_like(scores.pairs, IGNORED)
    spans[places] = targets.spans
    edges = spans[scores.spanned].flatten()
    loss = loss + SPAN_WEIGHT * cross_entropy(scores.spans.flatten(0, 1), edges, reduction="sum")
    for name, logits in scores.tags.items():
        loss = loss + TAG_WEIGHT * cross_entropy(logits, targets.tags[name], reduction="sum")
    return loss / len(scores.windows)
