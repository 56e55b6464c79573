"""`drs-roles validate`: name the ill-formed DRSs of a file."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from ...drs import Drs, Notation, Release, infer_release, load, problems
from ...errors import InputError
from ...files import open_output
from ..options import OutputOption

DRSS_TO_INFER_RELEASE = 2_000

ReleaseOption = Annotated[
    Release | None,
    typer.Option(help="The signature for clauses. Default: the one that the file follows."),
]


def load_with_release(path: Path, release: Release | None) -> tuple[Iterator[Drs], Release | None]:
    """Stream a file's DRSs. Unless it is given, the release is that of the first ones."""
    drss = load(path)
    first = list(islice(drss, DRSS_TO_INFER_RELEASE))
    if not first:
        raise InputError("there is no DRS in this file", path)
    return chain(first, drss), release or infer_release(first)


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="DRSS...", help="Files of clauses or SBN, folders of a release, or -."
        ),
    ],
    release: ReleaseOption = None,
    output: OutputOption = None,
) -> None:
    """Check DRSs as Referee (clauses) and the PMB's evaluator (SBN) do.

    Prints the file, line, document and cause of each problem. Exits with 1 if there is any.

    Example: drs-roles validate parsed.clf --release 3.0.0
    """
    is_well_formed = True
    with open_output(output) as file:
        for path in files:
            drss, signature = load_with_release(path, release)
            ill_formed = dummies = 0
            for count, drs in enumerate(drss, 1):
                found = problems(drs, signature)
                ill_formed += bool(found)
                dummies += drs.is_dummy
                document = f"document {count}" + (f" ({drs.id})" if drs.id else "")
                for line, cause in found:
                    file.write(f"{drs.path}:{line}: {document}: {cause}\n")
            file.flush()
            counts = f"{count} DRSs, {ill_formed} ill-formed"
            if dummies:
                counts += f", {dummies} dummy"
            print(f"{path}: {counts} ({_rules(drs, signature)})", file=sys.stderr)
            is_well_formed &= not ill_formed
    if not is_well_formed:
        raise typer.Exit(1)


def _rules(drs: Drs, release: Release | None) -> str:
    if drs.notation is Notation.SBN:
        return drs.layout.value
    return f"{drs.layout.value}, " + (f"PMB {release}" if release else "any release")
