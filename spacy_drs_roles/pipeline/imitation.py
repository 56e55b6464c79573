"""Training a pruned encoder to give the vectors of the one that it was cut from."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import spacy
import torch
from spacy.language import Language
from torch import Tensor

from ..errors import DrsRolesError
from ..ml.encoders.transformer import PackedTransformer
from ..ml.windows import Batch
from .loading import load_pipeline
from .srl_component import labeller_of


@spacy.registry.callbacks("spacy-drs-roles.Imitation.v1")
def make_imitation(teacher: str, weight: float) -> Callable[[Language, dict[str, Any]], None]:
    """For `before_update`: add each word's squared distance from the teacher's vector to the loss.

    That says far more of each word than its labels do.
    """

    @cache
    def attach(nlp: Language) -> None:
        student = labeller_of(nlp).transformer
        network = labeller_of(load_pipeline(teacher)).transformer
        if network.width != student.width:
            raise DrsRolesError(f"{teacher} has vectors of another width than its student")
        student.register_forward_hook(partial(_pull_towards, network, float(weight)))

    return lambda nlp, step: attach(nlp)


def _pull_towards(
    teacher: PackedTransformer,
    weight: float,
    student: PackedTransformer,
    inputs: tuple[Batch],
    vectors: Tensor,
) -> None:
    if vectors.requires_grad:
        (batch,) = inputs
        with torch.no_grad():
            pull = 2 * weight * (vectors - teacher(batch)) / len(batch.windows)
        vectors.register_hook(lambda gradient: gradient + pull)
