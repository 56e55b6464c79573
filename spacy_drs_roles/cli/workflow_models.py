"""The workflow's commands for training, distilling and bundling labellers."""

from pathlib import Path
from typing import Annotated

import typer

from .options import GpuOption

Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]


def train(context: typer.Context, config: Path, output: Output, gpu_id: GpuOption = -1) -> None:
    """Train like `spacy train`, with its overrides, and resume an interrupted run.

    Example: drs-roles workflow train configs/accurate.cfg -o training/accurate
    """
    from spacy.cli._util import parse_config_overrides, setup_gpu

    from ..workflow.training import train

    setup_gpu(gpu_id, silent=True)
    train(config, output, parse_config_overrides(context.args), gpu_id)
