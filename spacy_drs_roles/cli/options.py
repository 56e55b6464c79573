"""Options and habits that several commands share."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..viz.tables import TableFormat


class LabelSet(StrEnum):
    PMB = "pmb"
    PROPBANK = "propbank"


OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write here instead of to standard output."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON, with scores from 0 to 1.")]
StrictOption = Annotated[
    bool, typer.Option("--strict", help="Score SBN without the accidents of the PMB's evaluator.")
]
FormatOption = Annotated[
    TableFormat | None,
    typer.Option(help="How to write tables. Default: by the suffix of -o, or else as text."),
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", "-m", help="A pipeline with drs_srl. Default: the bundled one."),
]
LabelsOption = Annotated[
    LabelSet | None,
    typer.Option(help="The PMB's roles (the default), or PropBank's ARG0, ARGM-TMP and so on."),
]
ProcessesOption = Annotated[
    int, typer.Option("--n-process", min=1, help="Label in this many processes.")
]
GpuOption = Annotated[int, typer.Option("--gpu-id", "-g", help="The GPU to use, or -1 for none.")]


def progress[Item](items: Iterable[Item], total: int | None = None) -> Iterable[Item]:
    """Show a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=" documents", leave=False)
