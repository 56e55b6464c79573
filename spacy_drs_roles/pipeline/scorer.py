"""Labelling scores for the training table and `spacy evaluate`."""

from collections.abc import Callable, Iterable
from typing import Any

import spacy
from spacy.training import Example

from ..scoring.counts import Counts
from ..scoring.labelling import score_labellings
from .docs import has_roles, to_labelling


@spacy.registry.scorers("spacy-drs-roles.RoleScorer.v1")
def make_role_scorer() -> Callable[..., dict[str, Any]]:
    return score_roles


def score_roles(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """A score is None where the references have nothing to score it against."""
    scores = score_labellings(
        (to_labelling(example.predicted), to_labelling(example.reference))
        for example in examples
        if has_roles(example.reference)
    )
    parts = {
        "srl": scores.roles,
        "srl_predicate": scores.predicates,
        "srl_head": scores.heads,
        "srl_span": scores.spans,
    }
    result: dict[str, Any] = {
        f"{name}_{key}": value if counts.gold else None
        for name, counts in parts.items()
        for key, value in _figures(counts).items()
    }
    result["srl_per_role"] = {role: _figures(counts) for role, counts in scores.by_role.items()}
    return result


def _figures(counts: Counts) -> dict[str, float]:
    return {"p": counts.precision, "r": counts.recall, "f": counts.f1}
