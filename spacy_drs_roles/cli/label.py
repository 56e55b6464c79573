"""`drs-roles label`"""

from pathlib import Path
from typing import Annotated

import typer

from ..files import open_output, read_texts
from .options import GpuOption, ModelOption, OutputOption, ProcessesOption, progress


def command(
    texts: Annotated[Path, typer.Argument(help="One document a line, or - for standard input.")],
    model: ModelOption = None,
    output: OutputOption = None,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Label texts with semantic roles, as JSON Lines.

    Example: drs-roles label texts.txt -o roles.jsonl
    """
    from ..pipeline.loading import label_texts
    from ..srl import jsonl

    with open_output(output) as file:
        count = jsonl.dump(progress(label_texts(read_texts(texts), model, n_process, gpu_id)), file)
    typer.echo(f"Labelled {count:,} documents.", err=True)
