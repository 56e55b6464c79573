"""`drs-roles export`: frames as CoNLL columns, BIO tags or a table."""

from pathlib import Path
from typing import Annotated

import typer

from ...files import check_one_standard_input, open_output
from ...srl import formats
from ...srl.formats import export
from ...srl.formats.export import ExportFormat
from ..options import OutputOption


def command(
    frames: Annotated[
        Path, typer.Argument(help="The output of label or convert, a file of the paper's, or -.")
    ],
    style: Annotated[
        ExportFormat,
        typer.Option(
            "--format",
            "-f",
            help="Spans as in CoNLL-2005, heads as in CoNLL-2009, BIO, or a row for each argument.",
        ),
    ] = ExportFormat.CONLL,
    like: Annotated[
        Path | None,
        typer.Option(metavar="GOLD", help="Use the tokens and sentences of these frames' texts."),
    ] = None,
    srl_key: Annotated[
        str | None, typer.Option(help="In the paper's JSON: srl, or predicted_srl (the default).")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Write frames as columns, with a block for each sentence, or as a flat table.

    Example: drs-roles label texts.txt | drs-roles export - --format bio
    """
    check_one_standard_input(frames, like)
    gold = formats.load(like, "srl") if like else None
    with open_output(output) as file:
        export.dump(formats.load(frames, srl_key), file, style, gold)
