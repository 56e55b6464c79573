"""`drs-roles score`."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..drs import Drs, Notation, Release
from ..scoring import Budget, Score, compare
from ..scoring.matching import DEFAULT_BUDGET
from ..scoring.runs import Runs, score_files
from ..viz.scores import counts_table, documents_table, runs_table
from ..viz.tables import Table, percent
from .options import OutputOption
from .tables import FormatOption, JsonOption, write_json, write_tables

_IDS_TO_SHOW = 10


class Breakdown(StrEnum):
    ROLE = "role"
    DOCUMENT = "document"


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
    release: Annotated[
        Release | None,
        typer.Option(
            help="The signature that predicted clauses must keep to. Default: the gold's."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The seed for --baseline's resampling.")] = 0,
    budget: Annotated[
        int, typer.Option(min=0, max=10**7, help="The solver's steps for one hard document.")
    ] = DEFAULT_BUDGET.solver_steps,
    as_json: JsonOption = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Score DRSs exactly: Counter's F1 for clauses, the PMB evaluator's Smatch for SBN.

    Example: drs-roles score corrected.clf gold.clf --baseline parsed.clf --by role
    """
    paths = [*predicted, *(baseline or ())]
    with _without_garbage_collection():
        runs = score_files(paths, gold, release, Budget(solver_steps=budget))
        _warn(paths, runs)
        named = list(zip(map(str, paths), runs.scores, strict=True))
        ours, theirs = named[: len(predicted)], named[len(predicted) :]
        names = [drs.id or str(number) for number, drs in enumerate(runs.gold, 1)]
        if as_json:
            result = _json(ours, theirs, names if Breakdown.DOCUMENT in (by or ()) else [], seed)
            result["without_prediction"] = _ids(runs.only_gold)
            result["without_gold"] = _ids(runs.only_predicted)
            write_json(result, output)
        else:
            write_tables(_tables(ours, theirs, names, by or (), seed), output, format)


def run_plain(arguments: list[str]) -> bool:
    """Run `score PREDICTED GOLD [--json]`, and say whether the arguments were that simple.

    Building typer's parser takes a fifth as long as scoring a dev file.
    """
    words = [argument for argument in arguments if argument != "--json"]
    if len(words) != 2 or any(word[:1] in "-" for word in words):
        return False
    command([Path(words[0])], Path(words[1]), as_json="--json" in arguments)
    return True


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Scoring makes many small objects and no cycles, so looking for cycles only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or the first collection would visit them all
        gc.enable()


def _ids(unpaired: list[list[Drs]]) -> list[str]:
    return list(dict.fromkeys(str(drs.id) for drss in unpaired for drs in drss))


def _warn(paths: Sequence[Path], runs: Runs) -> None:
    warnings = [
        f"{drs.path}:{fault.line}: gold document {drs.id or number} is ill-formed, "
        f"so it scores 0: {fault.cause}"
        for number, (drs, one) in enumerate(
            zip(runs.gold, runs.scores[0].documents, strict=True), 1
        )
        if (fault := one.gold_fault)
    ]
    for path, score, only_gold, only_predicted in zip(paths, *runs[1:], strict=True):
        for drss, lack in (only_gold, "no prediction"), (only_predicted, "no gold"):
            if ids := _ids([drss]):
                shown = ", ".join(ids[:_IDS_TO_SHOW]) + ", …" * (len(ids) > _IDS_TO_SHOW)
                warnings.append(f"{path}: not scored, with {lack} ({len(ids)}): {shown}")
        if score.unproved:
            warnings.append(
                f"{path}: documents not proved optimal: {score.unproved}; F1 lies between "
                f"{percent(score.f1)} and {percent(score.f1_upper_bound)}. Raise --budget, "
                "or see their bounds with --by document"
            )
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def _pooled(runs: list[tuple[str, Score]]) -> Score:
    return Score(runs[0][1].notation, [one for _, score in runs for one in score.documents])


def _mean_and_deviation(runs: list[tuple[str, Score]]) -> tuple[float, float]:
    from statistics import mean, stdev

    scores = [score.f1 for _, score in runs]
    return mean(scores), stdev(scores)


def _summary(runs: list[tuple[str, Score]], names: Sequence[str]) -> dict[str, Any]:
    if len(runs) > 1:
        mean, deviation = _mean_and_deviation(runs)
        each = [_summary([run], names) for run in runs]
        return _pooled(runs).to_dict() | {"f1": mean, "f1_std": deviation, "runs": each}
    path, score = runs[0]
    summary = {"file": path, **score.to_dict()}
    if names:
        summary["by_document"] = [
            {"document": name, **one.to_dict()}
            for name, one in zip(names, score.documents, strict=True)
        ]
    return summary


def _json(
    ours: list[tuple[str, Score]], theirs: list[tuple[str, Score]], names: Sequence[str], seed: int
) -> dict[str, Any]:
    result = _summary(ours, names)
    if theirs:
        result["baseline"] = _summary(theirs, names)
        result |= compare([run[1] for run in ours], [run[1] for run in theirs], seed)._asdict()
    return result


def _tables(
    ours: list[tuple[str, Score]],
    theirs: list[tuple[str, Score]],
    names: Sequence[str],
    breakdowns: Sequence[Breakdown],
    seed: int,
) -> Iterator[Table]:
    yield runs_table([*ours, *((f"{path} (baseline)", score) for path, score in theirs)])
    means = [
        [side, len(runs), *map(percent, _mean_and_deviation(runs))]
        for side, runs in (("predicted", ours), ("baseline", theirs))
        if len(runs) > 1
    ]
    if means:
        yield Table(["files", "runs", "mean F1", "standard deviation"], means)
    if theirs:
        *points, p_value = compare([run[1] for run in ours], [run[1] for run in theirs], seed)
        row = ["F1", *(f"{100 * share:+.2f}" for share in points), f"{p_value:.4f}"]
        yield Table(["against the baseline", "difference", "95% from", "to", "p"], [row])
    pooled = _pooled(ours)
    yield counts_table(
        "triples" if pooled.notation is Notation.SBN else "clauses", pooled.by_group()
    )
    if Breakdown.ROLE in breakdowns:
        yield counts_table("role", pooled.by_role())
    if Breakdown.DOCUMENT in breakdowns:
        yield from (documents_table(names, score) for _, score in ours)
