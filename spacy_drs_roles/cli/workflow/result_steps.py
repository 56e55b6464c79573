"""The workflow's commands that write tables: of results, and of synsets."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...errors import DrsRolesError
from ...files import open_output
from ...lang import load_lang
from ..options import FormatOption, GpuOption, ModelOption, OutputOption
from ..printing import write_tables
from .merger_steps import CodeOption

BUNDLED = "bundled"

Root = Annotated[
    Path,
    typer.Argument(
        help="The public data, laid out as OWNER/REPO/COMMIT/PATH.", exists=True, file_okay=False
    ),
]


class Split(StrEnum):
    DEV = "dev"
    TEST = "test"


def table2(
    root: Root,
    labeller: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=PIPELINE",
            help=f"Add a row, against the DRS-based gold. PIPELINE may be '{BUNDLED}'.",
        ),
    ] = None,
    ccg_labeller: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=PIPELINE", help="Add a row, against the CCG-based gold."),
    ] = None,
    derive: Annotated[
        bool,
        typer.Option("--derive", help="Bar roles by dev precision, not by the authors' lists."),
    ] = False,
    split: Annotated[Split | None, typer.Option(help="One split. Default: both.")] = None,
    format: FormatOption = None,
    output: OutputOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Rerun Table 2 of the paper, and set it beside the published figures.

    Example: drs-roles workflow table2 assets/pmb --labeller "bundled model=bundled" -o table2.md
    """
    from ...workflow.merger.table2 import Labeller, table2
    from ...workflow.sources import Sources

    def load(setting: str, conversion: str) -> Labeller:
        name, _, model = setting.partition("=")
        if not name or not model:
            raise DrsRolesError(f"a labeller is given as NAME=PIPELINE, not as '{setting}'")
        from ...pipeline.loading import label_tokens, load_pipeline

        nlp = load_pipeline(None if model == BUNDLED else model, gpu_id)
        return Labeller(name, conversion, lambda documents: list(label_tokens(nlp, documents)))

    labellers = [load(setting, "drs") for setting in labeller or ()]
    labellers += [load(setting, "ccg") for setting in ccg_labeller or ()]
    write_tables(
        [table2(Sources(root), labellers, derive, [split] if split else list(Split))],
        output,
        format,
    )


def gains(
    root: Root,
    model: ModelOption = None,
    split: Annotated[Split, typer.Option(help="Tune on dev; test is for reporting.")] = Split.TEST,
    calibration: Annotated[
        Path | None, typer.Option(help="The merger's calibration. Default: the bundled one.")
    ] = None,
    edits: Annotated[
        str | None, typer.Option(help="The kinds of edit to make, with commas between them.")
    ] = None,
    lang: CodeOption = "en",
    format: FormatOption = None,
    output: OutputOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Measure a labeller: its gain on each parser, its labelling F1, and its harm to gold DRSs.

    Example: drs-roles workflow gains assets/pmb --split test -o gains.md
    """
    from ...pipeline.loading import label_tokens, label_with, load_pipeline
    from ...workflow.merger.gains import Evaluation
    from ...workflow.sources import Sources

    nlp = load_pipeline(model, gpu_id, load_lang(lang).code)
    evaluation = Evaluation(
        Sources(root),
        split,
        lambda texts: label_with(nlp, texts),
        lang,
        calibration=calibration,
        edits=edits,
    )
    labelling = evaluation.labelling(lambda documents: label_tokens(nlp, documents))
    tables = [*evaluation.gains(), evaluation.harm(), labelling]
    write_tables(tables, output, format)


def synsets(
    wordnet: Annotated[Path, typer.Argument(help="The folder of WordNet 3.0's index.noun.")],
    output: OutputOption = None,
) -> None:
    """Build the table of synsets by which the scorer compares concepts.

    Example: drs-roles workflow synsets /usr/share/wordnet -o synsets.tsv
    """
    from ...lang.wordnet import build_synonyms

    with open_output(output) as file:
        file.writelines(row + "\n" for row in build_synonyms(wordnet))


def senses(
    wordnet: Annotated[Path, typer.Argument(help="The folder of WordNet 3.0's index.noun.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
) -> None:
    """Build the tables of senses and irregular forms, from which concepts are chosen.

    Example: drs-roles workflow senses /usr/share/wordnet -o spacy_drs_roles/data/wordnet
    """
    from ...lang.wordnet import build_tables

    for name, rows in build_tables(wordnet).items():
        with open_output(output / name) as file:
            file.writelines(row + "\n" for row in rows)


def prose_scores(
    root: Root,
    model: ModelOption = None,
    split: Annotated[Split, typer.Option(help="Tune on dev; test is for reporting.")] = Split.TEST,
    format: FormatOption = None,
    output: OutputOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Measure a labeller on the English Web Treebank, beside a dependency parser with rules.

    Example: drs-roles workflow prose-scores assets/pmb --split test -o prose.md
    """
    from ...pipeline.loading import load_pipeline
    from ...workflow.corpora.propbank import ewt_gold
    from ...workflow.prose_table import PARSER, labeller_row, parser_row, table
    from ...workflow.sources import Sources

    gold = list(ewt_gold(Sources(root), split))
    rows = [labeller_row(model or "bundled model", load_pipeline(model, gpu_id), gold)]
    if baseline := parser_row(gold):
        rows.append(baseline)
    else:
        typer.echo(f"For the baseline, run: python -m spacy download {PARSER}", err=True)
    write_tables([table(rows, split)], output, format)
