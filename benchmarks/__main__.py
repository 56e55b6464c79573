import shlex
import sys
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from spacy_drs_roles.cli.options import FormatOption, ModelOption, OutputOption
from spacy_drs_roles.cli.printing import write_tables
from spacy_drs_roles.cli.workflow.result_steps import Root
from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.viz.tables import Table
from spacy_drs_roles.workflow.sources import Sources

from . import commands, labeller, scorer
from .inputs import Setting
from .measure import Row

PARTS = {
    "start-up": commands.start_up,
    "clauses": scorer.clauses,
    "sbn": scorer.sbn,
    "long-documents": scorer.long_documents,
    "workbench": scorer.workbench,
    "pipe": labeller.pipe,
    "languages": labeller.languages,
    "merger": labeller.merger,
    "size": labeller.input_size,
    "length": labeller.length,
    "growth": labeller.growth,
    "commands": commands.others,
    "project": commands.project,
}
Part = StrEnum("Part", list(PARTS))  # type: ignore[misc]


def main(
    root: Root,
    part: Annotated[list[Part] | None, typer.Option(help="Run only this. Can be repeated.")] = None,
    counter: Annotated[
        str, typer.Option(help="Counter's command: 'python counter.py -g clf_signature.yaml'.")
    ] = "",
    evaluator: Annotated[
        str, typer.Option(help="The PMB evaluator's command: 'python sbn_smatch.py'.")
    ] = "",
    model: ModelOption = None,
    prose: Annotated[Path | None, typer.Option(help="Texts to label, in place of EWT's.")] = None,
    tagger: Annotated[str, typer.Option(help="The baseline pipeline.")] = "en_core_web_sm",
    scale: Annotated[float, typer.Option(min=0, max=1, help="Shrink the inputs, for a try.")] = 1,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Time spacy-drs-roles beside its baselines, in CPU seconds on one thread.

    Example: python -m benchmarks assets/pmb --part pipe -o speed.md
    """
    rows: list[Row] = []
    failed = False
    with TemporaryDirectory() as scratch:
        sources = Sources(root.resolve())
        model = str(Path(model).resolve()) if model and Path(model).exists() else model
        peers = shlex.split(counter), shlex.split(evaluator)
        setting = Setting(sources, Path(scratch), scale, model or "", prose, tagger, *peers)
        for name in part or PARTS:
            print(f"Running {name}…", file=sys.stderr)
            try:
                rows.extend(PARTS[name](setting))
            except (DrsRolesError, OSError) as error:
                print(f"error: {error}", file=sys.stderr)
                rows.append(Row(f"the part '{name}'", "failed"))
                failed = True
    write_tables([Table(Row._fields, rows)], output, format)
    raise typer.Exit(failed)


if __name__ == "__main__":
    typer.run(main)
