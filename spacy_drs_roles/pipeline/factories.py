"""The components' factories. spaCy imports this in every process, so it must stay light."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .bundled import BUNDLED_ENCODER
from .extensions import register_extensions

# So that a stored Doc can be read in a process that never adds our components.
register_extensions(force=False)


@Language.factory(
    "drs_srl",
    assigns=["doc._.frames"],
    default_config={
        "model": {
            "@architectures": "spacy-drs-roles.RoleLabeller.v1",
            "tags": ["symbol", "concept", "sense", "semtag", "supertag", "roles"],
            "encoder": {
                "@architectures": "spacy-drs-roles.PackedTransformer.v1",
                "name": BUNDLED_ENCODER,
            },
        },
        "labels": "pmb",
        "spans_key": None,
        "output_tags": ["symbol", "concept", "sense"],
        "scorer": {"@scorers": "spacy-drs-roles.RoleScorer.v1"},
    },
    default_score_weights={
        "srl_f": 1.0,
        "srl_p": 0.0,
        "srl_r": 0.0,
        "srl_predicate_f": 0.0,
        "srl_head_f": 0.0,
        "srl_span_f": 0.0,
        "srl_per_role": None,
    },
)
def make_labeller(
    nlp: Language,
    name: str,
    model: Model,
    labels: str,
    spans_key: str | None,
    output_tags: list[str],
    scorer: Callable | None,
) -> Any:
    from .srl_component import RoleLabeller

    register_extensions(force=True)
    return RoleLabeller(
        nlp.vocab,
        model,
        name,
        label_set=labels,
        spans_key=spans_key,
        output_tags=output_tags,
        scorer=scorer,
    )


@Language.factory(
    "drs_merger",
    requires=["doc._.frames"],
    assigns=["doc._.drs_merged", "doc._.drs_edits"],
    default_config={
        "policy": "evidence",
        "release": None,
        "never_insert": [],
        "calibration": None,
        "edits": None,
        "matching": "auto",
    },
)
def make_merger(
    nlp: Language,
    name: str,
    policy: str,
    release: str | None,
    never_insert: list[str],
    calibration: str | None,
    edits: list[str] | None,
    matching: str,
) -> Any:
    from ..lang import code_for_merging
    from .merger_component import DrsMerger

    register_extensions(force=True)
    return DrsMerger(
        name,
        calibration,
        policy=policy,
        release=release,
        never_insert=never_insert,
        edits=edits,
        matching=matching,
        lang=code_for_merging(nlp.lang),
    )
