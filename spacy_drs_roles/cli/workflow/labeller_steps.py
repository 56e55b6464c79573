"""The workflow's commands for training, distilling and bundling labellers."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import GpuOption

PRUNING_TEXTS = 300  # of each set

Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]


def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    output: Output,
    steps: Annotated[
        int, typer.Option(min=0, help="Fit the run into so many steps; 0 keeps the config's.")
    ] = 0,
    gpu_id: GpuOption = -1,
) -> None:
    """Train like `spacy train`, with its overrides, and resume an interrupted run.

    Example: drs-roles workflow train configs/accurate.cfg -o training/accurate
    """
    from spacy.cli._util import parse_config_overrides, setup_gpu

    from ...workflow.labeller.training import length_overrides, train

    setup_gpu(gpu_id, silent=True)
    overrides = length_overrides(config, steps) if steps else {}
    train(config, output, overrides | parse_config_overrides(context.args), gpu_id)


def teach(
    teachers: list[Path],
    texts: Annotated[Path, typer.Argument(help="A text a line, or gold as .jsonl.")],
    output: Output,
    limit: Annotated[int | None, typer.Option(min=1, help="Label only so many texts.")] = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Label texts for a student with the teachers' mean, which any gold overrules. It resumes.

    Example: drs-roles workflow teach training/accurate/model-best texts.txt -o taught
    """
    from ...workflow.labeller.distillation import read_lessons, teach

    teach(teachers, read_lessons(texts, limit), output, gpu_id)


def prune(
    student: Path,
    sets: Annotated[list[Path], typer.Argument(help="Typical texts, as .txt or .jsonl.")],
    output: Output,
    heads: Annotated[
        str, typer.Option(metavar="N[,N…]", help="Attention heads to keep in all layers, or each.")
    ] = "0",
    inner_width: Annotated[
        str, typer.Option(metavar="N[,N…]", help="Feed-forward units to keep. 0 keeps all.")
    ] = "0",
    whole_words: Annotated[
        bool, typer.Option("--whole-words", help="Add up each word's pieces before the layers.")
    ] = False,
) -> None:
    """Make a trained labeller smaller and quicker. It then needs some more training.

    Example: drs-roles workflow prune model-last corpus/train.jsonl --heads 6 -o training/cut
    """
    sizes = _sizes(heads, "--heads"), _sizes(inner_width, "--inner-width")

    from ...workflow.labeller.distillation import prune, read_lessons

    texts = [text for path in sets for text, _ in read_lessons(path, PRUNING_TEXTS)]
    prune(student, texts, output, *sizes, whole_words)


def _sizes(given: str, option: str) -> list[int]:
    numbers = [part.strip() for part in given.split(",")]
    if not all(map(str.isdecimal, numbers)):
        raise typer.BadParameter("give a whole number, or several with commas", param_hint=option)
    return list(map(int, numbers))


def bundle(
    student: Path,
    output: Output,
    weights: Annotated[Path | None, typer.Option(help="Also write the bare weights here.")] = None,
) -> None:
    """Compress a trained labeller to 8-bit integers, and save it with a merger.

    Example: drs-roles workflow bundle training/bundled/model-last -o training/pipeline
    """
    from ...workflow.labeller.distillation import bundle

    bundle(student, output, weights)
