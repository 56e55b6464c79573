"""`drs-roles repair`: make ill-formed DRSs well-formed, with no texts and no model."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, TextIO

import typer

from ...drs import Drs, Release, dump, problems
from ...drs.repair import repair
from ...files import open_output
from ..options import OutputOption
from .validate_command import ReleaseOption, load_with_release


def command(
    drss: Annotated[
        Path,
        typer.Argument(metavar="DRSS", help="A file of clauses or SBN, a release's folder, or -."),
    ],
    release: ReleaseOption = None,
    log: Annotated[
        Path | None, typer.Option(help="Write each fix here, as a line of JSON.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Make ill-formed DRSs well-formed with the least change, in any language.

    Every other byte stays. An empty or dummy DRS stays too, and is counted. `merge` repairs
    better, since it has the texts.

    Example: drs-roles repair parsed.sbn -o repaired.sbn
    """
    stream, release = load_with_release(drss, release)
    documents: Counter[str] = Counter()
    fixes: Counter[str] = Counter()
    with open_output(log) if log else nullcontext() as file:
        dump(_repaired(stream, release, documents, fixes, file), output)
    summary = f"{documents.total()} DRSs, {documents['repaired']} repaired"
    if fixes:
        summary += f" ({', '.join(f'{kind} {count}' for kind, count in fixes.most_common())})"
    if left := [f"{documents[k]} {k}" for k in ("empty", "dummy", "unreadable") if documents[k]]:
        summary += f"; left as they are: {', '.join(left)}"
    print(f"{drss}: {summary}", file=sys.stderr)


def _repaired(
    drss: Iterable[Drs],
    release: Release | None,
    documents: Counter[str],
    fixes: Counter[str],
    log: TextIO | None,
) -> Iterator[Drs]:
    for number, drs in enumerate(drss, 1):
        repaired = repair(drs, release)
        documents["repaired" if repaired.fixes else _state(drs, release)] += 1
        fixes.update(fix.kind for fix in repaired.fixes)
        if log:
            for fix in repaired.fixes:
                record = {"document": number, "id": drs.id, **fix._asdict()}
                log.write(json.dumps(record, ensure_ascii=False) + "\n")
        yield repaired.drs


def _state(drs: Drs, release: Release | None) -> str:
    if drs.is_dummy:
        return "dummy"
    if not drs.clauses and not drs.faults:
        return "empty"
    return "unreadable" if problems(drs, release) else "well-formed"
