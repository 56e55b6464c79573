"""`drs-roles table`."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import StrEnum
from glob import glob
from pathlib import Path
from typing import Annotated, Any

import typer

from ...errors import InputError
from ...files import STANDARD_STREAM, check_one_standard_input, note_input
from ...scoring import Contrast, System, contrasts
from ...scoring.matching import DEFAULT_BUDGET, Budget
from ...scoring.runs import score_files
from ...viz.scores import contrasts_table, flat_table, loss_table, systems_table
from ...viz.tables import TableFormat
from ..options import FormatOption, JsonOption, OutputOption, StrictOption
from ..printing import write_json, write_tables
from ..score_output import ScoredFile, mean_losses, scored_files, summary, system_of
from .score_command import BudgetOption, GoldReleaseOption, SeedOption

_Entry = tuple[str, str]  # a system's name and a test set's


class SystemBreakdown(StrEnum):
    LOSS = "loss"


def command(
    systems: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=FILE...",
            help="A system's output. A name that repeats, or a pattern such as run*.sbn, has "
            "several runs. With several test sets: NAME:SET=FILE.",
        ),
    ],
    gold: Annotated[
        list[str],
        typer.Option(
            metavar="[SET=]GOLD",
            help="The gold DRSs. Repeat it, with names, for several test sets.",
        ),
    ],
    baseline: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Test only against this system. Default: all pairs."),
    ] = None,
    by: Annotated[SystemBreakdown | None, typer.Option(help="Add the points lost.")] = None,
    strict: StrictOption = False,
    release: GoldReleaseOption = None,
    seed: SeedOption = 0,
    budget: BudgetOption = DEFAULT_BUDGET.solver_steps,
    as_json: JsonOption = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Put several parsers in one table: F1, the ill-formed rate, and corrected paired tests.

    Example: drs-roles table old=old.sbn new=run1.sbn new=run2.sbn --gold gold.sbn -o table.tex
    """
    test_sets = _test_sets(gold)
    outputs = _outputs(systems, test_sets)
    inputs = [*test_sets.values(), *(path for paths in outputs.values() for path in paths)]
    check_one_standard_input(*inputs)
    for path in inputs:
        note_input(path)

    files: dict[_Entry, list[ScoredFile]] = {entry: [] for entry in outputs}
    work = Budget(solver_steps=budget)
    for test_set, answers in test_sets.items():
        entries = [entry for entry in outputs if entry[1] == test_set for _ in outputs[entry]]
        paths = [path for entry in dict.fromkeys(entries) for path in outputs[entry]]
        runs = score_files(paths, answers, release, work, strict)
        for entry, file in zip(entries, scored_files(paths, runs, work, bool(by)), strict=True):
            files[entry].append(file)
    scored = [system_of(each, *entry) for entry, each in files.items()]
    tests = contrasts(scored, baseline, seed)

    if as_json:
        write_json(_json(files, tests), output)
        return
    lost = {entry: mean_losses(each) for entry, each in files.items() if by}
    if (format or TableFormat.for_path(output)) is TableFormat.CSV:
        tables = [flat_table(scored, tests, list(lost.values()))]
    else:
        tables = [systems_table(scored), *[contrasts_table(tests)] * bool(tests)]
        if lost:
            tables.append(loss_table({": ".join(filter(None, key)): lost[key] for key in lost}))
    write_tables(tables, output, format)


def _named_files(argument: str) -> tuple[str, list[Path]]:
    """Split NAME=FILE, either of which may hold a `=` itself. A bare FILE has no name."""

    def splits() -> Iterator[tuple[str, str]]:
        for at, character in enumerate(argument):
            if character == "=":
                yield argument[:at].strip(), os.path.expanduser(argument[at + 1 :])

    # The shell expands no pattern that follows a name.
    for name, file in [("", argument), *splits()]:
        if file == STANDARD_STREAM or os.path.exists(file):
            return name, [Path(file)]
        if matches := sorted(glob(file)):
            return name, list(map(Path, matches))
    raise InputError("there is no such file", argument.partition("=")[2] or argument)


def _test_sets(arguments: list[str]) -> dict[str, Path]:
    test_sets: dict[str, Path] = {}
    for argument in arguments:
        name, paths = _named_files(argument)
        if len(paths) > 1:
            raise InputError(
                f"--gold {argument} names {len(paths)} files; give each its own --gold"
            )
        name = name or (paths[0].stem if len(arguments) > 1 else "")
        if name in test_sets:
            raise InputError(f"two test sets are called '{name}'; name them with --gold SET=GOLD")
        test_sets[name] = paths[0]
    return test_sets


def _outputs(arguments: list[str], test_sets: Collection[str]) -> dict[_Entry, list[Path]]:
    outputs: dict[_Entry, list[Path]] = defaultdict(list)
    for argument in arguments:
        label, paths = _named_files(argument)
        name, _, test_set = (part.strip() for part in label.rpartition(":"))
        if not (name and test_set and test_set in test_sets):
            if len(test_sets) > 1:
                raise InputError(
                    f"'{argument}' does not say which test set it is for; write NAME:SET=FILE, "
                    f"where SET is one of: {', '.join(test_sets)}"
                )
            name, test_set = label or argument, next(iter(test_sets))
        outputs[name, test_set] += paths
    for test_set in test_sets:
        if all(test_set != used for _, used in outputs):
            raise InputError(f"no system has an output for the test set '{test_set}'")
    return outputs


def _json(files: dict[_Entry, list[ScoredFile]], tests: list[Contrast]) -> dict[str, Any]:
    def names(system: System) -> dict[str, str]:
        return {"system": system.name, "test_set": system.test_set}

    return {
        "systems": [
            names(system_of(each, *entry)) | summary(each) for entry, each in files.items()
        ],
        "tests": [
            {
                **names(test.system),
                "against": test.against.name,
                **test.difference._asdict(),
                "corrected_p_value": test.corrected_p_value,
            }
            for test in tests
        ],
    }
