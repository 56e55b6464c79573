"""`drs-roles ray`"""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..drs import Drs, dump
from ..errors import InputError
from ..files import open_output, read_texts
from ..merge import Matching, Merged, Merger, Policy
from .commands.merge_command import (
    CalibrationOption,
    EditsOption,
    MatchingOption,
    NeverInsertOption,
    PolicyOption,
    Tally,
)
from .inputs import ReleaseOption, open_inputs
from .language import LangOption, choose_language
from .options import LabelsOption, ModelOption, progress

command = typer.Typer(
    help="Label or merge sharded files on Ray Data.\n\n"
    "Example: drs-roles ray label texts-*.txt -o labelled",
    no_args_is_help=True,
)

Shards = Annotated[list[Path], typer.Argument(help="The shards.", exists=True, dir_okay=False)]
Folder = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="A folder: a file for each shard.")
]
Address = Annotated[str | None, typer.Option(help="The Ray cluster. Default: start a local one.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Default: one for each CPU or GPU.")]
Gpu = Annotated[bool, typer.Option("--gpu", help="Give each worker a GPU.")]


def _outputs(folder: Path, names: list[str]) -> list[Path]:
    for i, name in enumerate(names):
        if name in names[:i]:
            raise InputError("two shards would be written here; rename one", folder / name)
    return [folder / name for name in names]


@command.command()
def label(
    shards: Shards,
    output: Folder,
    model: ModelOption = None,
    labels: LabelsOption = None,
    lang: LangOption = None,
    address: Address = None,
    workers: Workers = None,
    gpu: Gpu = False,
) -> None:
    """Label shards of one document a line. NAME.txt gives NAME.txt.jsonl.

    Example: drs-roles ray label texts-*.txt -o labelled
    """
    from ..pipeline import distributed
    from ..srl import jsonl

    paths = _outputs(output, [f"{shard.name}.jsonl" for shard in shards])
    counts = {shard: sum(1 for _ in read_texts(shard)) for shard in shards}
    by_language: dict[str, dict[Path, Path]] = {}
    for shard, path in zip(shards, paths, strict=True):
        code = choose_language(lang, shard, read_texts(shard), model=model)
        by_language.setdefault(code, {})[shard] = path
    with distributed.cluster(address):
        for code, outputs in by_language.items():
            texts = (text for shard in outputs for text in read_texts(shard))
            labellings = distributed.label(
                texts, model, workers=workers, gpu=gpu, lang=code, labels=labels
            )
            results = iter(progress(labellings))
            for shard, path in outputs.items():
                with open_output(path) as file:
                    jsonl.dump(islice(results, counts[shard]), file)
    typer.echo(f"Labelled {sum(counts.values()):,} documents.", err=True)


@command.command()
def merge(
    shards: Shards,
    output: Folder,
    texts: Annotated[
        Path | None,
        typer.Option(
            "--text-dir",
            exists=True,
            file_okay=False,
            help="A folder with NAME.txt for each shard NAME.EXT that doesn't carry its texts.",
        ),
    ] = None,
    model: ModelOption = None,
    policy: PolicyOption = Policy.EVIDENCE,
    never_insert: NeverInsertOption = "",
    calibration: CalibrationOption = None,
    edits: EditsOption = None,
    matching: MatchingOption = Matching.AUTO,
    release: ReleaseOption = None,
    lang: LangOption = None,
    address: Address = None,
    workers: Workers = None,
    gpu: Gpu = False,
) -> None:
    """Correct shards of a parser's output, each as `drs-roles merge` would.

    Example: drs-roles ray merge parsed/*.sbn --text-dir texts -o corrected
    """
    from ..pipeline import distributed

    paths = _outputs(output, [shard.name for shard in shards])
    with ExitStack() as stack:
        inputs = [
            stack.enter_context(
                open_inputs(
                    shard, texts and texts / f"{shard.stem}.txt", model, release=release, lang=lang
                )
            )
            for shard in shards
        ]
        mergers = [
            Merger(policy, shard.release, never_insert, calibration, edits, matching, shard.lang)
            for shard in inputs
        ]
        documents = (
            (text or "", drs, merger)
            for shard, merger in zip(inputs, mergers, strict=True)
            for drs, text in shard.documents
        )
        stack.enter_context(distributed.cluster(address))
        results = iter(progress(distributed.merge(documents, model, workers=workers, gpu=gpu)))
        for shard, path in zip(inputs, paths, strict=True):
            tally = Tally()
            dump(_counted(islice(results, shard.count), tally), path)
            typer.echo(f"{path}: {tally.summary(shard.release)}", err=True)


def _counted(results: Iterator[Merged], tally: Tally) -> Iterator[Drs]:
    for merged in results:
        tally.add(merged)
        yield merged.drs
