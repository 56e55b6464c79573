"""The workflow's steps that rebuild the merger's data files."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ...lang import load_lang
from ...srl.frames import Labelling
from ..options import GpuOption, ModelOption, OutputOption

DataArgument = Annotated[Path, typer.Argument(help="The folder of the public data.")]
CodeOption = Annotated[str, typer.Option(help="The language: en, de, nl or it.")]


def lexicon(data: DataArgument, output: OutputOption = None, lang: CodeOption = "en") -> None:
    """Build the merger's lexicon from the training splits.

    Example: drs-roles workflow lexicon assets/pmb -o spacy_drs_roles/data/en/lexicon.json
    """
    from ...workflow.merger.lexicon_building import build_lexicon, save_lexicon
    from ...workflow.sources import Sources

    save_lexicon(build_lexicon(Sources(data), load_lang(lang).code), output)


def fit_merger(
    data: DataArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The calibration to write.")],
    model: ModelOption = None,
    srl: Annotated[
        list[Path] | None,
        typer.Option(
            "--srl", help="Roles for the dev texts, in place of a model. May be repeated."
        ),
    ] = None,
    lang: CodeOption = "en",
    gpu_id: GpuOption = -1,
) -> None:
    """Fit the merger to the parsers' dev outputs, and print its cross-validated gains.

    Example: drs-roles workflow fit-merger assets/pmb -o spacy_drs_roles/data/en/calibration.json
    """
    from ...srl import formats
    from ...workflow.merger.fitting import fit_default
    from ...workflow.sources import Sources

    def label(texts: list[str], code: str) -> Iterable[Labelling]:
        if srl:
            return chain.from_iterable(map(formats.load, srl))
        from ...pipeline.loading import label_texts

        return label_texts(texts, model, gpu_id=gpu_id, lang=code)

    # A pipeline or a file of roles is of one language.
    calibration, table = fit_default(Sources(data), load_lang(lang).code, label, not (model or srl))
    calibration.save(output)
    typer.echo(table.render("markdown"), nl=False)
    typer.echo(f"Kinds of edit that pay: {', '.join(calibration.edits) or 'none'}.", err=True)
