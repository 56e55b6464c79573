"""`drs-roles score-roles`."""

from pathlib import Path
from typing import Annotated

import typer

from ...viz.scores import counts_table
from ..options import FormatOption, JsonOption, OutputOption
from ..printing import write_json, write_tables


def command(
    predicted: Annotated[
        Path, typer.Argument(help="A labeller's roles: our JSON Lines, or the paper's JSON.")
    ],
    gold: Annotated[
        Path, typer.Argument(help="Gold roles: our JSON Lines, or the paper's JSON or TSV.")
    ],
    gold_predicates: Annotated[
        bool, typer.Option("--gold-predicates", help="Count only the gold's own predicates.")
    ] = False,
    one_sentence: Annotated[
        bool, typer.Option("--one-sentence", help="Count only documents of one sentence.")
    ] = False,
    as_json: JsonOption = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Score a role labeller on (predicate, head, role) triples.

    Documents are paired by their words, so order and tokens may differ. In the paper's files,
    PREDICTED is read from the key predicted_srl and GOLD from srl.

    Example: drs-roles score-roles labelled.jsonl gold.jsonl
    """
    from ...scoring.labelling import pair_labellings, score_labellings
    from ...srl import formats

    pairs = pair_labellings(formats.load(predicted, "predicted_srl"), formats.load(gold, "srl"))
    scores = score_labellings(pairs, gold_predicates=gold_predicates, one_sentence=one_sentence)
    measures = {"roles": scores.roles, "predicates": scores.predicates, "heads": scores.heads}
    if scores.spans.gold:
        measures["spans"] = scores.spans
    tables = counts_table("measure", measures), counts_table("role", scores.by_role)
    if as_json:
        write_json(scores.to_dict(), output)
    else:
        write_tables(tables, output, format)
