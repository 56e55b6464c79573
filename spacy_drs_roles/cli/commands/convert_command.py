"""`drs-roles convert`: the PMB's or PropBank's annotation as training data."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError
from ...files import open_output
from ...srl import jsonl
from ...srl.frames import Labelling
from ..options import progress


class Method(StrEnum):
    DRS = "drs"
    CCG = "ccg"
    PROPBANK = "propbank"


def command(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="A release's folder or the paper's TSV; for drs, anchored clauses or SBN;"
            " for ccg, en.parse.tags; for propbank, its columns or a folder of them; or -.",
        ),
    ],
    method: Annotated[
        Method, typer.Option(help="Read the roles off DRSs, CCG derivations or PropBank's columns.")
    ] = Method.DRS,
    layers: Annotated[
        Path | None,
        typer.Option(help="The .conll layers: needed for bare SBN, and for the TSV under ccg."),
    ] = None,
    ids: Annotated[
        Path | None,
        typer.Option(help="The ids of bare SBN, one a line. Default: a .path file beside it."),
    ] = None,
    trees: Annotated[
        Path | None,
        typer.Option(help="For propbank: CoNLL-U, a file or a folder, with the words and heads."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail, and write no file, if anything is skipped.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .spacy or .jsonl file. Default: standard output."),
    ] = None,
) -> None:
    """Convert the PMB's or PropBank's annotation to frames, for training or scoring a labeller.

    A document that cannot be converted is reported and skipped.

    Example: drs-roles convert gold.clf --method drs -o train.spacy
    """
    if trees and method is not Method.PROPBANK:
        raise typer.BadParameter("only --method propbank takes trees", param_hint="--trees")
    if method is Method.DRS:
        from ...srl import drs_documents

        outcomes = drs_documents.convert(source, layers, ids)
    elif ids:
        raise typer.BadParameter("only --method drs takes ids", param_hint="--ids")
    elif method is Method.PROPBANK:
        from ...srl import propbank

        if layers:
            raise typer.BadParameter("--method propbank takes no layers", param_hint="--layers")
        outcomes = propbank.convert(source, trees)
    else:
        from ...srl import ccg_conversion

        outcomes = ccg_conversion.convert(source, layers)
    labellings = _report(progress(outcomes), source, strict)
    if output and output.suffix.lower() == ".spacy":
        from ...pipeline.docbin import write_docbin

        write_docbin(labellings, output)
    else:
        with open_output(output) as file:
            jsonl.dump(labellings, file)


def _report(
    outcomes: Iterable[Labelling | InputError], source: Path, strict: bool
) -> Iterator[Labelling]:
    """Pass the documents on. Failing before the end leaves an old output file as it was."""
    converted = skipped = roles = 0
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            print(f"skipped: {outcome}", file=sys.stderr)
            skipped += 1
        else:
            converted += 1
            roles += sum(len(frame.arguments) for frame in outcome.frames)
            yield outcome
    print(f"{converted} documents converted, {roles} roles, {skipped} skipped", file=sys.stderr)
    if not converted:
        raise InputError("nothing could be converted", source)
    if strict and skipped:
        raise InputError(f"{skipped} skipped, which --strict does not allow", source)
