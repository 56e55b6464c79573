"""`drs-roles export`: frames as CoNLL columns or BIO tags."""

from pathlib import Path
from typing import Annotated

import typer

from ...files import open_output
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
            "--format", "-f", help="Spans as in CoNLL-2005, heads as in CoNLL-2009, or BIO."
        ),
    ] = ExportFormat.CONLL,
    srl_key: Annotated[
        str | None, typer.Option(help="In the paper's JSON: srl, or predicted_srl (the default).")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Write frames as columns: a token a line, and a column for each predicate.

    Example: drs-roles label texts.txt | drs-roles export - --format bio
    """
    with open_output(output) as file:
        export.dump(formats.load(frames, srl_key), file, style)
