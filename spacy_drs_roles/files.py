"""Reading lines and writing files, the same way for every format."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from .errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BYTE_ORDER_MARK = "\ufeff"
MAX_LINE_LENGTH = 1_000_000

_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


def check_one_standard_input(*paths: StrPath | None) -> None:
    if [*map(str, paths)].count(STANDARD_STREAM) > 1:
        raise InputError("only one of the inputs can be standard input")


def read_raw_lines(path: StrPath, limit: int = MAX_LINE_LENGTH) -> Iterator[tuple[int, str]]:
    """Yield numbered lines exactly as stored, with their line ends and any byte-order mark."""
    is_stdin = str(path) == STANDARD_STREAM
    source = sys.stdin.fileno() if is_stdin else path
    # Escaping undecodable bytes lets the error name their line.
    with open(
        source, encoding="utf-8", errors="surrogateescape", newline="", closefd=not is_stdin
    ) as file:
        for number, line in enumerate(iter(lambda: file.readline(limit + 3), ""), 1):
            if len(line.rstrip("\r\n")) > limit:
                raise InputError(f"the line is longer than {limit:,} characters", path, number)
            if _NOT_TEXT.search(line):
                raise InputError("this is not UTF-8 text; save the file as UTF-8", path, number)
            yield number, line


def read_lines(path: StrPath, limit: int = MAX_LINE_LENGTH) -> Iterator[tuple[int, str]]:
    """Yield numbered lines without line ends or byte-order marks."""
    for number, line in read_raw_lines(path, limit):
        yield number, line.removeprefix(BYTE_ORDER_MARK).rstrip("\r\n")


def read_texts(path: StrPath) -> Iterator[str]:
    """Yield one document a line. Blank lines are empty documents, except at the end."""
    blank_lines = 0
    for _, line in read_lines(path):
        if line.strip():
            yield from [""] * blank_lines
            yield line
            blank_lines = 0
        else:
            blank_lines += 1


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a temporary path that takes the place of `path` if the block succeeds."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must be written to, not replaced.
        yield Path(path)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        yield temporary
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def open_output(path: StrPath | None) -> Iterator[TextIO]:
    """Open a file for atomic writing, or standard output for `None` and `-`."""
    if path is None or str(path) == STANDARD_STREAM:
        yield sys.stdout
        sys.stdout.flush()
        return
    with replacing(path) as temporary, open(temporary, "w", encoding="utf-8", newline="") as file:
        yield file
