"""The workflow's steps for German, Dutch and Italian alone."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ...files import open_output
from ...lang import DATA, load_lang
from ...lang.translations import FILE_NAME
from ...srl import jsonl
from ...workflow.sources import OTHER_LANGUAGES, Sources
from ..options import ModelOption

DataFolder = Annotated[Path, typer.Argument(help="The data folder that fetch filled.")]


def translations(
    data: DataFolder,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="Gets LANG/translations.tsv. Default: the package."),
    ] = DATA,
) -> None:
    """Learn the lexicons from German, Dutch and Italian words to concepts.

    Example: drs-roles workflow translations assets/pmb -o spacy_drs_roles/data
    """
    from ...workflow.corpora.other_languages import Rules
    from ...workflow.corpora.other_languages.lexicon_learning import learn_translations

    sources = Sources(data)
    rules = Rules.read(sources)
    for code in OTHER_LANGUAGES:
        rows = learn_translations(sources, load_lang(code), rules)
        with open_output(path := output / code / FILE_NAME) as file:
            file.writelines("\t".join(map(str, row)) + "\n" for row in rows)
        print(f"{path}: {len({word for word, _, _ in rows}):,} words", file=sys.stderr)


def carry_over(
    data: DataFolder,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")] = Path("corpus"),
    limit: Annotated[int, typer.Option(min=1, help="The most texts of each language.")] = 30_000,
    model: ModelOption = None,
) -> None:
    """Label English texts, and carry the labels over to their translations.

    The German translations are a model's, and half as many.

    Example: drs-roles workflow carry-over assets/pmb -o corpus
    """
    from ...pipeline.loading import label_with, load_pipeline
    from ...workflow.corpora.other_languages import Rules, parallel_texts, projection
    from ...workflow.corpora.pmb import first_of_each_text

    sources = Sources(data)
    nlp = load_pipeline(model)
    for lang, pairs in parallel_texts(sources, Rules.read(sources), limit // 2):
        english = label_with(nlp, dict.fromkeys(text for text, _ in pairs[:limit]))
        carried = first_of_each_text(projection.carry_over(english, pairs, lang))
        with open_output(path := output / f"{lang.code}-model-labelled.jsonl") as file:
            count = jsonl.dump(islice(carried, limit), file)
        print(f"{path}: {count:,} documents", file=sys.stderr)
