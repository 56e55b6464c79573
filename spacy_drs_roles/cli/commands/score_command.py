"""`drs-roles score`."""

from pathlib import Path
from typing import Annotated

import typer

from ...drs import Release
from ...scoring.matching import DEFAULT_BUDGET, Budget
from ..options import FormatOption, JsonOption, OutputOption, StrictOption
from ..score_output import Breakdown, write_scores

GoldReleaseOption = Annotated[
    Release | None,
    typer.Option(help="The signature that predicted clauses must keep to. Default: the gold's."),
]
SeedOption = Annotated[int, typer.Option(min=0, help="The seed for the paired tests' resampling.")]
BudgetOption = Annotated[
    int, typer.Option(min=0, max=10**7, help="The solver's steps for one hard document.")
]


def command(
    predicted: Annotated[
        list[Path], typer.Argument(help="A parser's output, or several runs of one parser.")
    ],
    gold: Annotated[Path, typer.Argument(help="The gold DRSs: a file or a release's folder.")],
    baseline: Annotated[
        list[Path] | None,
        typer.Option(help="Another output to compare with. Repeat it for several runs."),
    ] = None,
    by: Annotated[
        list[Breakdown] | None, typer.Option(help="Add a breakdown. Can be repeated.")
    ] = None,
    strict: StrictOption = False,
    release: GoldReleaseOption = None,
    seed: SeedOption = 0,
    budget: BudgetOption = DEFAULT_BUDGET.solver_steps,
    as_json: JsonOption = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Score DRSs exactly: Counter's F1 for clauses, the PMB evaluator's Smatch for SBN.

    Several PREDICTED files are averaged as runs of one parser. For several parsers, see table.

    Example: drs-roles score corrected.clf gold.clf --baseline parsed.clf --by role
    """
    write_scores(
        predicted,
        gold,
        baseline=baseline or (),
        by=by or (),
        release=release,
        strict=strict,
        seed=seed,
        budget=Budget(solver_steps=budget),
        as_json=as_json,
        format=format,
        output=output,
    )
