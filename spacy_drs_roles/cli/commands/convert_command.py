"""`drs-roles convert`: the PMB's or PropBank's annotation as training data."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ...drs import Drs
from ...errors import InputError
from ...files import files_in, open_output
from ...lang import DEFAULT_CODE, Lang, load_lang
from ...srl import jsonl
from ...srl.frames import Labelling
from ..language import LangOption, choose_language
from ..options import progress


class Method(StrEnum):
    DRS = "drs"
    CCG = "ccg"
    PROPBANK = "propbank"


def command(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="A release's folder or the paper's TSV; for drs, anchored clauses or SBN;"
            " for ccg, en.parse.tags; for propbank, its columns or a folder of them; or -.",
        ),
    ],
    method: Annotated[
        Method, typer.Option(help="Read the roles off DRSs, CCG derivations or PropBank's columns.")
    ] = Method.DRS,
    layers: Annotated[
        Path | None,
        typer.Option(help="The .conll layers: for SBN, and needed for the TSV under ccg."),
    ] = None,
    ids: Annotated[
        Path | None,
        typer.Option(help="The ids of bare SBN, one a line. Default: a .path file beside it."),
    ] = None,
    text: Annotated[
        Path | None,
        typer.Option(help="The texts of bare SBN, one a line. Default: a .1 file beside it."),
    ] = None,
    trees: Annotated[
        Path | None,
        typer.Option(help="For propbank: CoNLL-U, a file or a folder, with the words and heads."),
    ] = None,
    lang: LangOption = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail, and write no file, if anything is skipped.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .spacy or .jsonl file. Default: standard output."),
    ] = None,
) -> None:
    """Convert the PMB's or PropBank's annotation to frames, for training or scoring a labeller.

    A document that cannot be converted is reported and skipped.

    Example: drs-roles convert gold.clf --method drs -o train.spacy
    """
    if trees and method is not Method.PROPBANK:
        raise typer.BadParameter("only --method propbank takes trees", param_hint="--trees")
    if method is Method.DRS:
        from ...srl import drs_documents

        choice = load_lang(lang) if lang else partial(_language_of_drss, source, layers)
        outcomes = drs_documents.convert(source, layers, ids, choice, text)
    elif ids or text:
        option = "--ids" if ids else "--text"
        raise typer.BadParameter("only --method drs takes it", param_hint=option)
    elif method is Method.PROPBANK:
        from ...srl import propbank

        if layers:
            raise typer.BadParameter("--method propbank takes no layers", param_hint="--layers")
        if lang not in (None, DEFAULT_CODE):
            raise typer.BadParameter("--method propbank is for English only", param_hint="--lang")
        outcomes = propbank.convert(source, trees)
    else:
        from ...srl import ccg_conversion

        outcomes = ccg_conversion.convert(source, layers, _language_of_derivations(source, lang))
    labellings = _report(progress(outcomes), source, strict)
    if output and output.suffix.lower() == ".spacy":
        from ...pipeline.docs.docbin import write_docbin

        write_docbin(labellings, output)
    else:
        with open_output(output) as file:
            jsonl.dump(labellings, file)


def _language_of_drss(source: Path, layers: Path | None, first: list[Drs]) -> Lang:
    from ...srl.formats.layers import load

    texts: Iterable[str] = (drs.text for drs in first if drs.text)
    if layers and layers.is_file():
        texts = chain(texts, (document.text or "" for document in load(layers)))
    return load_lang(choose_language(None, source, texts, file=first[0].path, labels=False))


def _language_of_derivations(source: Path, told: str | None) -> Lang | None:
    """`None` leaves the complaint about a folder with none, or with several, to the conversion."""
    file = source.name
    if source.is_dir() and not told:
        names = {path.name for path in files_in(source) if path.name.endswith(".parse.tags")}
        if len(names := {f"{DEFAULT_CODE}.parse.tags"} & names or names) != 1:
            return None
        (file,) = names
    return load_lang(choose_language(told, source, (), file=file, labels=False))


def _report(
    outcomes: Iterable[Labelling | InputError], source: Path, strict: bool
) -> Iterator[Labelling]:
    """Pass the documents on. Failing before the end leaves an old output file as it was."""
    converted = skipped = roles = 0
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            print(f"skipped: {outcome}", file=sys.stderr)
            skipped += 1
        else:
            converted += 1
            roles += sum(len(frame.arguments) for frame in outcome.frames)
            yield outcome
    print(f"{converted} documents converted, {roles} roles, {skipped} skipped", file=sys.stderr)
    if not converted:
        raise InputError("nothing could be converted", source)
    if strict and skipped:
        raise InputError(f"{skipped} skipped, which --strict does not allow", source)
