"""The work of `drs-roles score`. It is apart from the options so that it can run without typer."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from ..drs import Drs, Notation, Release
from ..scoring import Budget, Cause, Loss, Mode, Score, System, by_cause, compare, losses
from ..scoring.loss_by_cause import over_runs
from ..scoring.matching import DEFAULT_BUDGET
from ..scoring.runs import Runs, score_files
from ..scoring.significance import p_value_text
from ..viz.scores import counts_table, documents_table, loss_table, runs_table
from ..viz.tables import Table, TableFormat, percent
from .messages import first_ids
from .printing import write_json, write_tables

_AVERAGED = (
    "Several files are averaged as runs of one parser. To compare different parsers, use "
    "drs-roles table NAME=FILE ... --gold GOLD"
)


class Breakdown(StrEnum):
    ROLE = "role"
    DOCUMENT = "document"
    LOSS = "loss"


class ScoredFile(NamedTuple):
    path: str
    score: Score
    losses: list[list[Loss]]  # empty unless they were asked for


def write_scores(
    predicted: Sequence[Path],
    gold: Path,
    *,
    baseline: Sequence[Path] = (),
    by: Sequence[Breakdown] = (),
    release: Release | None = None,
    strict: bool = False,
    seed: int = 0,
    budget: Budget = DEFAULT_BUDGET,
    as_json: bool = False,
    format: TableFormat | None = None,
    output: Path | None = None,
) -> None:
    paths = [*predicted, *baseline]
    runs = score_files(paths, gold, release, budget, strict)
    files = scored_files(paths, runs, budget, Breakdown.LOSS in by)
    ours, theirs = files[: len(predicted)], files[len(predicted) :]
    names = [drs.id or str(number) for number, drs in enumerate(runs.gold, 1)]
    if len(ours) > 1 and (as_json or output or format):
        print(f"note: {_AVERAGED}", file=sys.stderr)
    if as_json:
        documents = names if Breakdown.DOCUMENT in by else []
        result = summary(ours, documents)
        if theirs:
            result["baseline"] = summary(theirs, documents)
            result |= compare(system_of(ours).runs, system_of(theirs).runs, seed)._asdict()
        result["without_prediction"] = _ids(runs.only_gold)
        result["without_gold"] = _ids(runs.only_predicted)
        write_json(result, output)
    else:
        write_tables(_tables(ours, theirs, names, by, seed), output, format)


def scored_files(
    paths: Sequence[Path], runs: Runs, budget: Budget, with_losses: bool
) -> list[ScoredFile]:
    """Each file's results, after the warnings about them."""
    for warning in _warnings(paths, runs):
        print(f"warning: {warning}", file=sys.stderr)
    return [
        ScoredFile(str(path), score, losses(score, pairs, budget) if with_losses else [])
        for path, score, pairs in zip(paths, runs.scores, runs.pairs, strict=True)
    ]


def system_of(files: Sequence[ScoredFile], name: str = "", test_set: str = "") -> System:
    return System(name, [file.score for file in files], test_set)


def mean_losses(files: Sequence[ScoredFile]) -> list[list[Loss]]:
    return over_runs([file.losses for file in files])


def summary(files: Sequence[ScoredFile], names: Sequence[str] = ()) -> dict[str, Any]:
    """The JSON of one parser's runs, with its documents if their `names` are given."""
    if len(files) > 1:
        system = system_of(files)
        result = system.pooled.to_dict() | {"f1": system.f1, "f1_std": system.deviation}
        result["runs"] = [summary([file], names) for file in files]
    else:
        path, score, lost = files[0]
        result = {"file": path, **score.to_dict()}
        if names:
            result["by_document"] = [
                {"document": name, **one.to_dict(), **_losses_json(lost[index : index + 1])}
                for index, (name, one) in enumerate(zip(names, score.documents, strict=True))
            ]
    return result | _losses_json(mean_losses(files))


def _losses_json(documents: list[list[Loss]]) -> dict[str, Any]:
    if not documents:
        return {}
    kinds: dict[str, float] = defaultdict(float)
    for loss in (loss for document in documents for loss in document):
        if loss.cause is Cause.ILL_FORMED:
            kinds[loss.kind] += loss.share
    shares = {cause.name.lower(): share for cause, share in by_cause(documents).items()}
    return {"by_loss": shares, "ill_formed_loss": kinds}


def _ids(unpaired: list[list[Drs]]) -> list[str]:
    return list(dict.fromkeys(str(drs.id) for drss in unpaired for drs in drss))


def _warnings(paths: Sequence[Path], runs: Runs) -> Iterator[str]:
    first = runs.scores[0]
    if first.strict and first.mode is Mode.COUNTER:
        yield "--strict changes only the scores of SBN; these clauses are scored as by Counter"
    for number, (drs, one) in enumerate(zip(runs.gold, first.documents, strict=True), 1):
        if fault := one.gold_fault:
            yield (
                f"{drs.path}:{fault.line}: gold document {drs.id or number} is ill-formed, "
                f"so it scores 0: {fault.cause}"
            )
    for path, score, only_gold, only_predicted in zip(paths, *runs[1:], strict=True):
        for drss, lack in (only_gold, "no prediction"), (only_predicted, "no gold"):
            if ids := _ids([drss]):
                yield f"{path}: not scored, with {lack} ({len(ids)}): {first_ids(ids)}"
        if score.unproved:
            yield (
                f"{path}: documents not proved optimal: {score.unproved}; F1 lies between "
                f"{percent(score.f1)} and {percent(score.f1_upper_bound)}. Raise --budget, "
                "or see their bounds with score --by document"
            )


def _tables(
    ours: list[ScoredFile],
    theirs: list[ScoredFile],
    names: Sequence[str],
    breakdowns: Sequence[Breakdown],
    seed: int,
) -> Iterator[Table]:
    rows = [file[:2] for file in ours] + [(f"{one.path} (baseline)", one.score) for one in theirs]
    yield runs_table(rows)
    sides = {name: files for name, files in (("predicted", ours), ("baseline", theirs)) if files}
    systems = [system_of(files, name) for name, files in sides.items()]
    means = [
        [system.name, len(system.runs), percent(system.f1), percent(system.deviation)]
        for system in systems
        if system.deviation is not None
    ]
    if means:
        yield Table(["files", "runs", "mean F1", "standard deviation"], means, note=_AVERAGED)
    if theirs:
        *points, p_value = compare(systems[0].runs, systems[1].runs, seed)
        row = ["F1", *(f"{100 * share:+.2f}" for share in points), p_value_text(p_value)]
        yield Table(["against the baseline", "difference", "95% from", "to", "p"], [row])
    pooled = systems[0].pooled
    yield counts_table(
        "triples" if pooled.notation is Notation.SBN else "clauses", pooled.by_group()
    )
    if Breakdown.LOSS in breakdowns:
        yield loss_table({name: mean_losses(files) for name, files in sides.items()})
    if Breakdown.ROLE in breakdowns:
        yield counts_table("role", pooled.by_role())
    if Breakdown.DOCUMENT in breakdowns:
        yield from (documents_table(names, file.score) for file in ours)
