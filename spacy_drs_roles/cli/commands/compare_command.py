"""`drs-roles compare`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError
from ...files import STANDARD_STREAM
from ...srl import formats
from ...srl.compare import KINDS, Comparison, compare
from ...srl.frames import Labelling
from ...viz.tables import Table, percent
from ..options import FormatOption, OutputOption
from ..printing import write_json, write_tables

ConversionArgument = Annotated[
    Path, typer.Argument(help="Our .jsonl or .spacy, or the paper's JSON (its gold) or TSV.")
]


def command(
    first: ConversionArgument,
    second: ConversionArgument,
    shared_predicates: Annotated[
        bool, typer.Option("--shared-predicates", help="Count only predicates that both have.")
    ] = False,
    examples: Annotated[
        int, typer.Option(min=0, help="Show this many examples of each kind of difference.")
    ] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON.")] = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Compare two conversions of the same documents, role by role.

    Documents are paired by their text, so order and tokens may differ.

    Example: drs-roles compare drs.jsonl ccg.jsonl --examples 5
    """
    if str(first) == str(second) == STANDARD_STREAM:
        raise InputError("only one of the two conversions can come from standard input")
    result = compare(
        _load(first), _load(second), shared_predicates=shared_predicates, examples=examples
    )
    if not result.documents:
        raise InputError(
            f"{first} ({result.unpaired_first:,} documents) and "
            f"{second} ({result.unpaired_second:,}) have no text in common"
        )
    if as_json:
        write_json(result.to_dict(), output)
    else:
        write_tables((table for table in _tables(result) if table.rows), output, format)


def _load(path: Path) -> Iterable[Labelling]:
    if path.suffix.lower() != ".spacy":
        return formats.load(path, "srl")
    from ...pipeline.docs.docbin import read_docbin

    return read_docbin(path)


def _tables(result: Comparison) -> list[Table]:
    paired = {
        "in both": result.documents,
        "match exactly": result.exact,
        "differ by at most one role": result.within_one,
    }
    unpaired = {"only in first": result.unpaired_first, "only in second": result.unpaired_second}
    documents = [(name, n, percent(n / result.documents)) for name, n in paired.items()]
    documents += [(name, n, "") for name, n in unpaired.items() if n]
    total = result.counts.total()
    kinds = [(k, result.counts[k], percent(result.counts[k] / total)) for k in KINDS if total]
    examples = [
        (kind, one.describe(one.first), one.describe(one.second), one.document.text)
        for kind in KINDS
        for one in result.examples[kind]
    ]
    return [
        Table(("documents", "count", "%"), documents),
        Table(("difference", "roles", "%"), kinds),
        Table(("example", "first", "second", "text"), examples, labels=4),
    ]
