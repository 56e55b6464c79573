"""Keeping a command from writing over what it reads, or over another of its outputs.

Files are known by their inodes, so links and other spellings of a path make no difference.
"""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..errors import InputError

File = Path | int  # a path, or an open descriptor
_Identity = tuple[int, int] | str

_MAX_LINKS = 40
_STREAMS = {0: "standard input", 1: "standard output", 2: "standard error"}


def descriptor_of(path: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout stands for."""
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == descriptors:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _identity(file: File) -> _Identity | None:
    """`None` for folders, devices and pipes, whose content no write replaces."""
    try:
        status = os.stat(file)
    except OSError:
        return None if isinstance(file, int) else os.path.realpath(file)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _name(file: File) -> str:
    return _STREAMS.get(file, f"/dev/fd/{file}") if isinstance(file, int) else str(file)


def _lies_in(file: File, places: Iterable[File]) -> bool:
    return isinstance(file, Path) and any(
        Path(os.path.realpath(file)).is_relative_to(os.path.realpath(place))
        for place in places
        if isinstance(place, Path)
    )


class Ledger:
    """The files of one command: those that its arguments name, and those that it opens."""

    def __init__(
        self, outputs: Sequence[File], folders: Sequence[Path] = (), in_place: Sequence[Path] = ()
    ) -> None:
        self.outputs = outputs
        self.folders = folders  # what was typed with a final slash
        self.in_place = in_place  # inputs that the first output may replace
        self._read: dict[_Identity | None, File] = {}
        self._writing: dict[_Identity | None, File] = {}
        self._begun: set[str] = set()
        for number, output in enumerate(self.outputs):
            if output in self.outputs[:number] and output != Path(os.devnull):
                raise self._shared(output)
            if (identity := _identity(output)) is not None and identity in self._writing:
                raise self._shared(output)
            self._writing[identity] = output

    def read(self, file: File) -> None:
        if isinstance(identity := _identity(file), tuple):
            self._read.setdefault(identity, file)
            if identity in self._writing:
                self._check(self._writing[identity], file)

    def write(self, path: Path) -> None:
        if path in self.folders:
            raise InputError("this names a folder; give the name of a file", f"{path}{os.sep}")
        if (identity := _identity(path)) is None:
            return
        if identity in self._read:
            self._check(path, self._read[identity])
        self._writing[identity] = path
        # One output may be a folder, in which the command comes to write another.
        real = os.path.realpath(path)
        named = (os.path.realpath(output) for output in self.outputs if isinstance(output, Path))
        if real in self._begun and real in named:
            raise self._shared(path)
        self._begun.add(real)

    def replaced(self, old: os.stat_result) -> None:
        """The system may now give the old file's inode to a new one."""
        for files in self._read, self._writing:
            files.pop((old.st_dev, old.st_ino), None)

    def _check(self, output: File, source: File) -> None:
        if _lies_in(output, self.in_place) and _lies_in(output, self.outputs[:1]):
            return
        same = "" if output == source else f", {_name(source)}"
        cause = f"this is one of the command's inputs{same}; write the output to another file"
        raise InputError(cause, _name(output))

    @staticmethod
    def _shared(output: File) -> InputError:
        return InputError("two outputs would go here; each needs a file of its own", _name(output))


ledger: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


@contextmanager
def protecting(files: Ledger) -> Iterator[None]:
    """Check whatever is read or written inside the block."""
    token = ledger.set(files)
    try:
        yield
    finally:
        ledger.reset(token)
