"""The workflow's steps for German, Dutch and Italian alone."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ...files import files_in, open_output
from ...lang import DATA, load_lang
from ...lang.translations import FILE_NAME
from ...srl import jsonl
from ...srl.frames import PMB
from ...workflow.sources import OTHER_LANGUAGES, TRANSLATED_LANGUAGES, Sources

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
    labelled: Annotated[
        list[Path],
        typer.Argument(help="A model's labels of English texts: .jsonl files or folders."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")] = Path("corpus"),
    limit: Annotated[int, typer.Option(min=1, help="The most texts for each language.")] = 20_000,
) -> None:
    """Carry English labels over to the Italian and Dutch translations of their texts.

    Example: drs-roles workflow carry-over assets/pmb corpus/taught -o corpus
    """
    from ...workflow.corpora.other_languages import Rules, projection, translation_pairs
    from ...workflow.corpora.pmb import first_of_each_text

    sources = Sources(data)
    rules = Rules.read(sources)
    paths = [one for path in labelled for one in (files_in(path) if path.is_dir() else [path])]
    english = [one for path in paths for one in jsonl.load(path) if one.label_set == PMB]
    for lang in map(load_lang, TRANSLATED_LANGUAGES):
        pairs = list(translation_pairs(sources, lang, rules))
        carried = first_of_each_text(projection.carry_over(english, pairs, lang))
        with open_output(path := output / f"{lang.code}-model-labelled.jsonl") as file:
            count = jsonl.dump(islice(carried, limit), file)
        print(f"{path}: {count:,} documents", file=sys.stderr)
