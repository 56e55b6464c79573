"""The workflow's steps that fetch the data and build the corpus."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ...files import open_output
from ...workflow import assets

DATA_FOLDER = Path("assets/pmb")


def fetch(
    source: Annotated[
        str, typer.Option(help="An address or a folder that has OWNER/REPO/COMMIT/PATH.")
    ] = assets.UPSTREAM,
    manifest: Annotated[Path, typer.Option(help="The files, with their sizes and sums.")] = Path(
        "assets/manifest.tsv"
    ),
    output: Annotated[Path, typer.Option("--output", "-o", help="The data folder.")] = DATA_FOLDER,
) -> None:
    """Fetch the public data and verify it. Files that are already right are kept.

    Example: drs-roles workflow fetch --source /data/pmb-copy
    """
    wanted = list(assets.read_manifest(manifest))
    fetched = sum(assets.fetch(asset, source, output) for asset in wanted)
    print(f"{len(wanted)} files verified in {output}, {fetched} of them fetched", file=sys.stderr)


def corpus(
    data: Annotated[Path, typer.Argument(help="The data folder that fetch filled.")] = DATA_FOLDER,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")] = Path("corpus"),
    limit: Annotated[
        int, typer.Option(min=0, help="Keep so many documents of each set; 0 keeps all.")
    ] = 0,
) -> None:
    """Build the labelled sets and the unlabelled texts, under the leakage rules.

    Example: drs-roles workflow corpus assets/pmb -o corpus
    """
    from ...pipeline.docbin import write_docbin
    from ...srl import jsonl
    from ...workflow.corpora.pmb import labelled_sets
    from ...workflow.corpora.unlabelled import unlabelled_set
    from ...workflow.leakage import Leakage
    from ...workflow.sources import Sources

    sources = Sources(data)
    leakage = Leakage.read(sources)
    for name, labellings in labelled_sets(sources, leakage):
        with open_output(output / f"{name}.jsonl") as file:
            count = jsonl.dump(islice(labellings, limit or None), file)
        print(f"{output / name}.jsonl: {count} documents", file=sys.stderr)
    # `spacy evaluate` reads only its own format.
    write_docbin(jsonl.load(output / "test.jsonl"), output / "test.spacy")
    texts = unlabelled_set(sources, leakage, limit or None)
    with open_output(output / "unlabelled.txt") as file:
        file.writelines(text + "\n" for text in texts)
    print(f"{output / 'unlabelled.txt'}: {len(texts)} texts", file=sys.stderr)
