"""Frames and edits in `Doc.user_data`, as plain data that survives any serialisation."""

from hashlib import blake2b
from typing import Any

from spacy.attrs import ORTH
from spacy.tokens import Doc

from ..errors import DrsRolesError

FORMAT_VERSION = 1
ROLES = "drs_roles.frames"
EDITS = "drs_roles.edits"


def store(doc: Doc, key: str, **data: Any) -> None:
    doc.user_data[key] = {"version": FORMAT_VERSION, "tokens": _fingerprint(doc), **data}


def fetch(doc: Doc, key: str) -> dict[str, Any] | None:
    """What was stored, unless it was stored for other tokens than the Doc now has."""
    data = doc.user_data.get(key)
    if data is None:
        return None
    if data["version"] > FORMAT_VERSION:
        raise DrsRolesError("this Doc was saved by a later spacy-drs-roles; upgrade to read it")
    return data if data["tokens"] == _fingerprint(doc) else None


def _fingerprint(doc: Doc) -> str:
    return blake2b(doc.to_array(ORTH).astype("<u8").tobytes(), digest_size=8).hexdigest()
