"""The workflow's steps that fetch the data, build the corpus, and record what was trained on."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ...errors import DrsRolesError
from ...files import files_in, open_output, read_texts, replacing
from ...srl import jsonl, seen_texts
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

    From a folder, it takes what is there and names what is missing.

    Example: drs-roles workflow fetch --source /data/pmb-copy
    """
    fetched = {
        asset.path: assets.fetch(asset, source, output) for asset in assets.read_manifest(manifest)
    }
    missing = [path for path, outcome in fetched.items() if outcome is None]
    if len(missing) == len(fetched):
        raise DrsRolesError(f"{source} has none of the files that {manifest} lists")
    for path in missing:
        print(f"missing: {path}", file=sys.stderr)
    print(
        f"{len(fetched) - len(missing)} of {len(fetched)} assets verified in {output}, "
        f"{sum(map(bool, fetched.values()))} of them fetched",
        file=sys.stderr,
    )


def corpus(
    data: Annotated[Path, typer.Argument(help="The data folder that fetch filled.")] = DATA_FOLDER,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")] = Path("corpus"),
    limit: Annotated[
        int, typer.Option(min=0, help="Keep so many documents of each set; 0 keeps all.")
    ] = 0,
    pmb_only: Annotated[
        bool, typer.Option("--pmb-only", help="Build just the English PMB's labelled sets.")
    ] = False,
) -> None:
    """Build the training, dev and test sets, under the leakage rules.

    Example: drs-roles workflow corpus assets/pmb -o corpus
    """
    from ...pipeline.docs.docbin import write_docbin
    from ...workflow.corpora.sets import OPTIONAL_SETS, corpus_sets
    from ...workflow.sources import Sources

    for name, documents in corpus_sets(Sources(data), pmb_only, limit or None):
        count = 0
        try:
            with open_output(output / name) as file:
                for one in islice(documents, limit or None):
                    print(one if isinstance(one, str) else jsonl.dumps(one), file=file)
                    count += 1
            print(f"{output / name}: {count:,} lines", file=sys.stderr)
        except FileNotFoundError as error:
            if name not in OPTIONAL_SETS:
                raise
            print(f"{output / name}: not built, for lack of {error.filename}", file=sys.stderr)
    # `spacy evaluate` reads only its own format.
    write_docbin(jsonl.load(output / "test.jsonl"), output / "test.spacy")


def seen(
    sets: Annotated[
        list[Path],
        typer.Argument(help="Every .jsonl and .txt file, or folder of them, learnt from."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file of hashes.")],
) -> None:
    """Hash a labeller's training texts, so that commands can say which of a user's it has seen.

    Example: drs-roles workflow seen corpus/train.jsonl corpus/prose.txt -o seen.bin
    """

    def texts() -> Iterator[str]:
        for path in (
            one for given in sets for one in (files_in(given) if given.is_dir() else [given])
        ):
            is_labelled = path.suffix == ".jsonl"
            yield from (one.text for one in jsonl.load(path)) if is_labelled else read_texts(path)

    packed = seen_texts.pack(texts())
    with replacing(output) as temporary:
        temporary.write_bytes(packed)
    print(f"{output}: {len(seen_texts.SeenTexts(packed)):,} texts", file=sys.stderr)
