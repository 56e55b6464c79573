"""`drs-roles label`"""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError
from ...files import MAX_LINE_LENGTH, UNDECODED_NAMES, files_in, open_output, read_lines, read_texts
from ..language import LangOption, choose_language, sample_of
from ..options import GpuOption, LabelsOption, ModelOption, OutputOption, ProcessesOption, progress


def command(
    texts: Annotated[
        Path,
        typer.Argument(
            help="A file of one document a line, - for standard input, "
            "or a folder in which each .txt file is one document."
        ),
    ],
    model: ModelOption = None,
    labels: LabelsOption = None,
    lang: LangOption = None,
    output: OutputOption = None,
    n_process: ProcessesOption = 1,
    gpu_id: GpuOption = -1,
) -> None:
    """Label texts with semantic roles, as JSON Lines.

    Example: drs-roles label texts.txt -o roles.jsonl
    """
    documents, ahead = tee(_read_folder(texts) if texts.is_dir() else _read_file(texts))
    sample, stream = sample_of(text for _, text in ahead)
    lang = choose_language(lang, texts, sample, model=model)

    from ...pipeline.loading import label_texts
    from ...srl import jsonl

    labellings = label_texts(stream, model, n_process, gpu_id, lang=lang, labels=labels)
    named = (replace(one, id=name) for one, (name, _) in zip(labellings, documents, strict=True))
    with open_output(output) as file:
        count = jsonl.dump(progress(named), file)
    typer.echo(f"Labelled {count:,} document{'s' * (count != 1)}.", err=True)


def _read_file(path: Path) -> Iterator[tuple[None, str]]:
    return ((None, text) for text in read_texts(path))


def _read_folder(folder: Path) -> Iterator[tuple[str, str]]:
    """Each text file, named by its path inside the folder."""
    files = list(files_in(folder))
    paths = [path for path in files if path.suffix.lower() == ".txt"]
    if not paths:
        raise InputError("this folder has no .txt files", folder)
    if skipped := len(files) - len(paths):
        typer.echo(f"Skipping {skipped:,} of the files, whose names don't end in .txt.", err=True)
    for path in paths:
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors=UNDECODED_NAMES)
        yield name, _read_document(path)


def _read_document(path: Path) -> str:
    lines, length = [], 0
    for number, line in read_lines(path):
        length += len(line) + 1
        if length > MAX_LINE_LENGTH:
            cause = f"the document is longer than {MAX_LINE_LENGTH:,} characters"
            raise InputError(cause, path, number)
        lines.append(line)
    return "\n".join(lines).rstrip("\n")
