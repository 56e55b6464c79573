"""Fetching the public data files, and verifying them against a manifest."""

import hashlib
import re
import tarfile
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import urlopen
from zipfile import ZipFile

from ..errors import DrsRolesError, InputError
from ..files import StrPath, read_lines, replacing

UPSTREAM = "https://raw.githubusercontent.com"
UPSTREAM_ARCHIVES = "https://codeload.github.com"
TIMEOUT = 60  # seconds without an answer

Contents = dict[str, bytes]  # files, by their paths in the data folder

_ROW = re.compile(r"(\S+)\s+(\d{1,12})\s+([0-9a-f]{32})")


class Asset(NamedTuple):
    """A file, or the many files of one repository that a pattern with `*` matches."""

    path: str  # OWNER/REPO/COMMIT/PATH
    size: int
    md5: str

    @property
    def is_pattern(self) -> bool:
        return "*" in self.path

    def read(self, root: Path) -> Contents:
        paths = root.glob(self.path) if self.is_pattern else [root / self.path]
        return {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}

    def checksum(self, contents: Contents) -> str:
        """A pattern's sum is that of the list that `md5sum` prints for its files, sorted."""
        if not self.is_pattern:
            return _md5(contents.get(self.path, b""))
        rows = (f"{_md5(contents[path])}  {path}\n" for path in sorted(contents))
        return _md5("".join(rows).encode())

    def matches(self, contents: Contents) -> bool:
        return bool(contents) and self.checksum(contents) == self.md5


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()


def read_manifest(path: StrPath) -> Iterator[Asset]:
    for number, line in read_lines(path):
        if line.split() in ([], ["path", "bytes", "md5"]):
            continue
        row = _ROW.fullmatch(line.strip())
        if not row:
            raise InputError("expected a path, a size in bytes and an MD5 sum", path, number)
        if row[1].startswith("/") or ".." in PurePosixPath(row[1]).parts:
            raise InputError("the path leads out of the data folder", path, number)
        yield Asset(row[1], int(row[2]), row[3])


def fetch(asset: Asset, source: str, root: Path) -> bool | None:
    """Put a verified copy under `root`, from a folder or an address, and unpack it if zipped.

    Gives whether it had to be fetched, or `None` if the source is a folder that lacks it.
    """
    is_needed = not asset.matches(asset.read(root))
    if is_needed:
        try:
            contents = _read_source(asset, source)
        except (OSError, HTTPException, ValueError, EOFError, tarfile.TarError) as error:
            raise DrsRolesError(f"cannot fetch {asset.path} from {source}: {error}") from error
        if contents is None:
            return None
        if not asset.matches(contents):
            raise DrsRolesError(f"{asset.path} from {source} does not have the MD5 sum {asset.md5}")
        for path, content in contents.items():
            with replacing(root / path) as temporary:
                temporary.write_bytes(content)
    if asset.path.endswith(".zip"):
        _unzip(root / asset.path)
    return is_needed


def _read_source(asset: Asset, source: str) -> Contents | None:
    if not source.startswith(("https://", "http://")):
        return asset.read(Path(source).expanduser()) or None
    source = source.rstrip("/")
    if asset.is_pattern:
        return _from_archive(asset, UPSTREAM_ARCHIVES if source == UPSTREAM else source)
    with urlopen(f"{source}/{quote(asset.path)}", timeout=TIMEOUT) as response:
        return {asset.path: response.read(asset.size + 1)}


def _from_archive(asset: Asset, address: str) -> Contents:
    """Thousands of small files come as one archive of their repository."""
    owner, repository, commit, _ = asset.path.split("/", 3)
    contents: Contents = {}
    room = asset.size
    with (
        urlopen(f"{address}/{owner}/{repository}/tar.gz/{commit}", timeout=TIMEOUT) as response,
        tarfile.open(fileobj=response, mode="r|gz") as archive,
    ):
        for member in archive:
            path = f"{owner}/{repository}/{commit}/{member.name.partition('/')[2]}"
            is_wanted = member.isfile() and PurePosixPath("/", path).match(f"/{asset.path}")
            if is_wanted and (file := archive.extractfile(member)):
                if (room := room - member.size) < 0:
                    raise ValueError(f"the files have more than {asset.size:,} bytes")
                contents[path] = file.read()
    return contents


def _unzip(path: Path) -> None:
    """NAME.zip holds the folder NAME."""
    if not path.with_suffix("").exists():
        with ZipFile(path) as archive, TemporaryDirectory(dir=path.parent) as temporary:
            archive.extractall(temporary)
            Path(temporary, path.stem).rename(path.with_suffix(""))
