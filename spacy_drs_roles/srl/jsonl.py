"""Our JSON Lines format: one labelled document a line."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

from ..batching import batches
from ..errors import InputError
from ..files import StrPath, read_lines
from .frames import PMB, Argument, Candidate, Distribution, Frame, Labelling
from .tokens import find_offsets

VERSION = 1  # also that of a line without a `version`
MAX_RECORD_LENGTH = 200_000_000
_ITEMS_AT_ONCE = 2000

Record = dict[str, Any]


def to_dict(labelling: Labelling) -> Record:
    fields = _lazy_record(labelling).items()
    return {key: list(value) if isinstance(value, Iterator) else value for key, value in fields}


def _lazy_record(labelling: Labelling) -> Record:
    """The long lists are iterators."""
    record: Record = {} if labelling.id is None else {"id": labelling.id}
    record["text"] = labelling.text
    record["tokens"] = iter(labelling.tokens)
    negated = set(labelling.negated)
    record["frames"] = (
        {
            "predicate": frame.predicate,
            "sense": labelling.sense(frame.predicate),
            "negated": frame.predicate in negated,
            "modal": labelling.modals.get(frame.predicate),
            "arguments": [_argument_to_dict(labelling, argument) for argument in frame.arguments],
        }
        for frame in labelling.frames
    )
    candidates = (
        {"predicate": pair.predicate, "head": pair.head, "labels": dict(pair.labels)}
        for pair in labelling.candidates
    )
    senses = ({"token": token, "senses": dict(own)} for token, own in labelling.senses.items())
    offsets = list(labelling.offsets)
    optional = {
        "offsets": offsets if offsets != find_offsets(labelling.text, labelling.tokens) else None,
        "candidates": candidates if labelling.candidates else None,
        "labels": None if labelling.label_set == PMB else labelling.label_set,
        "tags": labelling.tags,
        "senses": senses if labelling.senses else None,
        "open_predicates": labelling.open_predicates,
        "open_heads": labelling.open_heads,
    }
    return record | {key: value for key, value in optional.items() if value}


def _argument_to_dict(labelling: Labelling, argument: Argument) -> Record:
    start_char, end_char = labelling.char_span(argument.start, argument.end)
    record: Record = {
        "role": argument.role,
        "head": argument.head,
        "start": argument.start,
        "end": argument.end,
        "start_char": start_char,
        "end_char": end_char,
    }
    if argument.score is not None:
        record["score"] = argument.score
    optional = {
        "inverse": argument.inverse,
        "alternatives": dict(argument.alternatives),
        "head_only": argument.head_only,
    }
    return record | {key: value for key, value in optional.items() if value}


def from_dict(record: Record) -> Labelling:
    """Read a record, checking every type and index. Unknown keys are ignored."""
    record = expect(record, dict, "a document")
    if record.get("version", VERSION) != VERSION:
        raise InputError(f"this is version {record['version']} of the format; we read {VERSION}")
    text = expect(record.get("text"), str, '"text"')
    tokens = [expect(token, str, "a token") for token in _items(record, "tokens", required=True)]
    size = len(tokens)
    name = record.get("id")
    frames = [expect(frame, dict, "a frame") for frame in _items(record, "frames", required=True)]
    return Labelling(
        text,
        tokens,
        _offsets(record, text, tokens),
        [_frame(frame, size) for frame in frames],
        None if name is None else str(name),
        [_candidate(pair, size) for pair in _items(record, "candidates")],
        _tags(record, size),
        [token_index(i, size, "an open predicate") for i in _items(record, "open_predicates")],
        [token_index(i, size, "an open head") for i in _items(record, "open_heads")],
        expect(record.get("labels", PMB), str, '"labels"'),
        dict(_senses(item, size) for item in _items(record, "senses")),
        [f["predicate"] for f in frames if expect(f.get("negated", False), bool, '"negated"')],
        {
            frame["predicate"]: token_index(frame["modal"], size, '"modal"')
            for frame in frames
            if frame.get("modal") is not None
        },
    )


_TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


def expect[T](value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"{what} must be {_TYPE_NAMES[kind]}")
    return value


def token_index(value: object, size: int, what: str) -> int:
    index = expect(value, int, what)
    if not 0 <= index < size:
        raise InputError(f"{what} is {index}, outside the {size} tokens")
    return index


def _items(record: Record, key: str, required: bool = False) -> list[Any]:
    return expect(record.get(key, None if required else []), list, f'"{key}"')


def _offsets(record: Record, text: str, tokens: list[str]) -> list[int]:
    if "offsets" not in record:
        return find_offsets(text, tokens)
    offsets = [expect(offset, int, "an offset") for offset in _items(record, "offsets")]
    if len(offsets) != len(tokens):
        raise InputError(f"there are {len(offsets)} offsets for {len(tokens)} tokens")
    end = 0
    for offset, token in zip(offsets, tokens, strict=True):
        if offset < end or not text.startswith(token, offset):
            raise InputError(f"the token {token!r} is not at its offset, {offset}")
        end = offset + len(token)
    return offsets


def _senses(value: object, size: int) -> tuple[int, Distribution]:
    record = expect(value, dict, "a token's senses")
    return token_index(record.get("token"), size, '"token"'), _labels(record, "senses")


def _frame(record: Record, size: int) -> Frame:
    return Frame(
        token_index(record.get("predicate"), size, '"predicate"'),
        tuple(_argument(item, size) for item in _items(record, "arguments", required=True)),
    )


def _argument(value: object, size: int) -> Argument:
    record = expect(value, dict, "an argument")
    head = token_index(record.get("head"), size, '"head"')
    start = expect(record.get("start", head), int, '"start"')
    end = expect(record.get("end", head + 1), int, '"end"')
    if not 0 <= start <= head < end <= size:
        raise InputError(f"the span {start}:{end} must hold its head, {head}, within {size} tokens")
    score = record.get("score")
    return Argument(
        expect(record.get("role"), str, '"role"'),
        head,
        start,
        end,
        None if score is None else _probability(score),
        expect(record.get("inverse", False), bool, '"inverse"'),
        _labels(record, "alternatives"),
        expect(record.get("head_only", "start" not in record), bool, '"head_only"'),
    )


def _candidate(value: object, size: int) -> Candidate:
    record = expect(value, dict, "a candidate")
    return Candidate(
        token_index(record.get("predicate"), size, '"predicate"'),
        token_index(record.get("head"), size, '"head"'),
        _labels(record, "labels"),
    )


def _labels(record: Record, key: str) -> Distribution:
    labels = expect(record.get(key, {}), dict, f'"{key}"')
    return tuple((label, _probability(value)) for label, value in labels.items())


def _probability(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError("a probability must be a number from 0 to 1")
    return float(value)


def _tags(record: Record, size: int) -> dict[str, list[str | None]]:
    tags = expect(record.get("tags", {}), dict, '"tags"')
    for name in tags:
        values = _items(tags, name)
        if len(values) != size or not all(isinstance(value, str | None) for value in values):
            raise InputError(f'the tags "{name}" must be one string or null for each token')
    return tags


def _parse_record(line: str) -> Record:
    try:
        record = json.loads(line)
        if "\\ud" in line or "\\uD" in line:
            # Half of a surrogate pair parses, but can never be written again.
            json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
        raise InputError(f"this is not a line of JSON ({cause})") from None
    return expect(record, dict, "a document")


def load(path: StrPath) -> Iterator[Labelling]:
    return parse(read_lines(path, MAX_RECORD_LENGTH), path)


def parse(
    lines: Iterable[tuple[int, str]],
    path: StrPath | None = None,
    read: Callable[[Record], Labelling] = from_dict,
) -> Iterator[Labelling]:
    for number, line in lines:
        if line.strip():
            try:
                yield read(_parse_record(line))
            except InputError as error:
                raise InputError(error.cause, path, number) from None


def dumps(labelling: Labelling) -> str:
    """One line, without its line end."""
    return _encode(to_dict(labelling))


def _encode(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False)
    # JSON leaves these alone, but many readers take them for line ends.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line


def _pieces(record: Record) -> Iterator[str]:
    """The same line bit by bit: a book's would take hundreds of megabytes as one string."""
    for number, (key, value) in enumerate(record.items()):
        yield f'{", " if number else "{"}"{key}": '
        if isinstance(value, Iterator):
            yield "["
            for i, items in enumerate(batches(value, _ITEMS_AT_ONCE)):
                yield ", " * bool(i) + _encode(items)[1:-1]
            yield "]"
        else:
            yield _encode(value)
    yield "}"


def dump(labellings: Iterable[Labelling], file: TextIO) -> int:
    """Write the documents and count them."""
    count = 0
    for labelling in labellings:
        is_long = len(labelling.tokens) > _ITEMS_AT_ONCE
        file.writelines(_pieces(_lazy_record(labelling)) if is_long else [dumps(labelling)])
        file.write("\n")
        count += 1
    return count
