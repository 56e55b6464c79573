"""Fetching the public data files, and verifying them against a manifest."""

import hashlib
import re
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple
from urllib.parse import quote
from urllib.request import urlopen

from ..errors import DrsRolesError, InputError
from ..files import StrPath, read_lines, replacing

UPSTREAM = "https://raw.githubusercontent.com"
TIMEOUT = 60  # seconds without an answer

_ROW = re.compile(r"(\S+)\s+(\d{1,12})\s+([0-9a-f]{32})")


class Asset(NamedTuple):
    path: str  # OWNER/REPO/COMMIT/PATH
    size: int
    md5: str

    def matches(self, content: bytes) -> bool:
        return hashlib.md5(content, usedforsecurity=False).hexdigest() == self.md5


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


def fetch(asset: Asset, source: str, root: Path) -> bool:
    """Put a verified copy under `root`, from a folder or an address. False if it was there."""
    target = root / asset.path
    if target.is_file() and asset.matches(target.read_bytes()):
        return False
    try:
        with _open(source, asset.path) as file:
            content = file.read(asset.size + 1)
    except (OSError, HTTPException, ValueError) as error:
        raise DrsRolesError(f"cannot fetch {asset.path} from {source}: {error}") from error
    if not asset.matches(content):
        raise DrsRolesError(f"{asset.path} from {source} does not have the MD5 sum {asset.md5}")
    with replacing(target) as temporary:
        temporary.write_bytes(content)
    return True


def _open(source: str, path: str) -> BinaryIO:
    if source.startswith(("https://", "http://")):
        response: BinaryIO = urlopen(f"{source.rstrip('/')}/{quote(path)}", timeout=TIMEOUT)
        return response
    return (Path(source).expanduser() / path).open("rb")
