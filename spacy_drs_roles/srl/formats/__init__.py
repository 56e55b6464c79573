"""Reading frames from any file that has them: ours, the paper's JSON or the paper's TSV."""

from collections.abc import Iterator
from itertools import chain

from ...errors import InputError
from ...files import StrPath, read_lines
from .. import jsonl
from ..frames import Labelling
from . import paper_json, tsv


def load(path: StrPath, key: str | None = None) -> Iterator[Labelling]:
    """Stream the documents. In the paper's JSON, `key` is `srl` or, by default, `predicted_srl`."""
    lines = read_lines(path, jsonl.MAX_RECORD_LENGTH)
    first = next((line for line in lines if line[1].strip()), None)
    if first is None:
        return
    if tsv.is_row(first[1]):
        for sentence in tsv.parse(chain([first], lines), path):
            yield tsv.to_labelling(sentence, path=path)
    elif not first[1].lstrip().startswith("{"):
        cause = "expected one JSON object a line, or a row of the paper's TSV with its 8 columns"
        raise InputError(cause, path, first[0])
    else:
        yield from jsonl.parse(chain([first], lines), path, lambda record: _read(record, key))


def _read(record: jsonl.Record, key: str | None) -> Labelling:
    if paper_json.is_record(record):
        return paper_json.from_dict(record, key)
    return jsonl.from_dict(record)
