"""The work of `drs-roles score`. It is apart from the options so that it can run without typer."""

import gc
import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any

from ..drs import Drs, Notation, Release
from ..garbage import collection_paused
from ..scoring import Budget, Score, compare
from ..scoring.matching import DEFAULT_BUDGET
from ..scoring.runs import Runs, score_files
from ..viz.scores import counts_table, documents_table, runs_table
from ..viz.tables import Table, TableFormat, percent
from .messages import first_ids
from .printing import write_json, write_tables


class Breakdown(StrEnum):
    ROLE = "role"
    DOCUMENT = "document"


def write_scores(
    predicted: Sequence[Path],
    gold: Path,
    *,
    baseline: Sequence[Path] = (),
    by: Sequence[Breakdown] = (),
    release: Release | None = None,
    seed: int = 0,
    budget: Budget = DEFAULT_BUDGET,
    as_json: bool = False,
    format: TableFormat | None = None,
    output: Path | None = None,
) -> Runs:
    paths = [*predicted, *baseline]
    with collection_paused():
        runs = score_files(paths, gold, release, budget)
        _warn(paths, runs)
        named = list(zip(map(str, paths), runs.scores, strict=True))
        ours, theirs = named[: len(predicted)], named[len(predicted) :]
        names = [drs.id or str(number) for number, drs in enumerate(runs.gold, 1)]
        if as_json:
            result = _json(ours, theirs, names if Breakdown.DOCUMENT in by else [], seed)
            result["without_prediction"] = _ids(runs.only_gold)
            result["without_gold"] = _ids(runs.only_predicted)
            write_json(result, output)
        else:
            write_tables(_tables(ours, theirs, names, by, seed), output, format)
        gc.freeze()  # or the first collection would visit all that scoring made
    return runs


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
                shown = first_ids(ids)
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
