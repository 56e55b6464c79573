"""Options and habits that several commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

Item = TypeVar("Item")

OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write here instead of to standard output."),
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", "-m", help="A pipeline with drs_srl. Default: the bundled one."),
]
ProcessesOption = Annotated[
    int, typer.Option("--n-process", min=1, help="Label in this many processes.")
]
GpuOption = Annotated[int, typer.Option("--gpu-id", "-g", help="The GPU to use, or -1 for none.")]


def progress(items: Iterable[Item], total: int | None = None) -> Iterable[Item]:
    """Show a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=" documents", leave=False)
