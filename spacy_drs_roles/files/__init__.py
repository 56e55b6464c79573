"""Reading lines and writing files, the same way for every format."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .protection import descriptor_of, ledger

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BYTE_ORDER_MARK = "\ufeff"
MAX_LINE_LENGTH = 1_000_000
UNDECODED_NAMES = "backslashreplace"  # how a file name that is not UTF-8 is written

_UNDECODED = re.compile("[\udc80-\udcff]")


def check_one_standard_input(*paths: StrPath | None) -> None:
    if [*map(str, paths)].count(STANDARD_STREAM) > 1:
        raise InputError("only one of the inputs can be standard input")


def note_input(path: StrPath) -> None:
    """Keep the running command's outputs off this file. Reading its lines does so unasked."""
    if files := ledger.get():
        files.read(0 if str(path) == STANDARD_STREAM else Path(path))


def files_in(folder: StrPath, _above: tuple[str, ...] = ()) -> Iterator[Path]:
    """The files in and under a folder, in order of name. Links are followed, but not in circles.

    Hidden files and folders, such as `.ipynb_checkpoints`, are left out.
    """
    if (real := os.path.realpath(folder)) in _above:
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if os.path.isdir(entry):
            yield from files_in(entry.path, (*_above, real))
        else:
            yield Path(entry)


def read_raw_lines(path: StrPath, limit: int = MAX_LINE_LENGTH) -> Iterator[tuple[int, str]]:
    """Yield numbered lines exactly as stored, with their line ends and any byte-order mark."""
    is_stdin = str(path) == STANDARD_STREAM
    source = sys.stdin.fileno() if is_stdin else path
    note_input(path)
    # Escaping undecodable bytes lets the error name their line.
    with open(
        source, encoding="utf-8", errors="surrogateescape", newline="", closefd=not is_stdin
    ) as file:
        for number, line in enumerate(iter(lambda: file.readline(limit + 3), ""), 1):
            if len(line.rstrip("\r\n")) > limit:
                raise InputError(f"the line is longer than {limit:,} characters", path, number)
            if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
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


def check_writable(path: StrPath) -> os.stat_result | None:
    """Refuse a read-only file, which a rename would replace all the same. Gives its status."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if stat.S_ISREG(status.st_mode) and not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError("this file is read-only", path)
    return status


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a temporary path that takes the place of `path` if the block succeeds."""
    if str(path).endswith(os.sep) or os.path.isdir(path):
        raise InputError("this names a folder; give the name of a file", path)
    old = check_writable(path)
    if files := ledger.get():
        files.write(Path(path))
    if old and not stat.S_ISREG(old.st_mode):
        # A device or a pipe must be written to, not replaced.
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        yield temporary
        if old:
            temporary.chmod(old.st_mode)
        temporary.replace(target)
        if old and files:
            files.replaced(old)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def open_output(path: StrPath | None) -> Iterator[TextIO]:
    """Open a file for atomic writing, or standard output for `None` and `-`."""
    descriptor = 1 if path is None or str(path) == STANDARD_STREAM else descriptor_of(Path(path))
    if path is None or descriptor == 1:
        yield sys.stdout
        sys.stdout.flush()
        return
    # What the shell has opened, perhaps for appending, is not opened anew.
    with (
        replacing(path) if descriptor is None else nullcontext(os.dup(descriptor)) as target,
        open(target, "w", encoding="utf-8", errors=UNDECODED_NAMES, newline="") as file,
    ):
        yield file
