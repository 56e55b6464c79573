"""Frames and edits in `Doc.user_data`, as plain data that survives any serialisation."""

from hashlib import blake2b
from typing import Any

from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from ..errors import DrsRolesError

Record = dict[str, Any]
Key = Any  # an extension's is a tuple, though spaCy's stubs allow only strings

# The key of an extension of the first token. `Span.as_doc` and `Doc.from_docs` carry such keys
# along and shift their offsets, so a key says where in the text its record's tokens begin.
ROLES: Key = ("._.", "drs_roles.frames", 0, None)
ROLES_VERSION = 2
EDITS = "drs_roles.edits"
EDITS_VERSION = 1

_VERSION_1_ROLES = "drs_roles.frames"


def store_roles(doc: Doc, **data: Any) -> None:
    for key in [*_role_keys(doc), _VERSION_1_ROLES]:
        doc.user_data.pop(key, None)
    doc.user_data[ROLES] = {"version": ROLES_VERSION, "tokens": token_table(doc), **data}


def role_records(doc: Doc) -> dict[Key, Record]:
    """A Doc that was joined from others has a record for each."""
    if (old := fetch(doc, _VERSION_1_ROLES)) is not None:
        data = {key: value for key, value in old.items() if key not in ("version", "tokens")}
        store_roles(doc, **data, label_set="pmb", senses=[], negated=[], modals=[])
    return {key: _readable(doc.user_data[key], ROLES_VERSION) for key in _role_keys(doc)}


def token_table(doc: Doc) -> bytes:
    """Three 64-bit numbers for each token: the hash of its text, its offset and its length."""
    return doc.to_array([ORTH, IDX, LENGTH]).astype("<u8", copy=False).tobytes()


def _role_keys(doc: Doc) -> list[Key]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ROLES[:2]]


def store(doc: Doc, key: str, **data: Any) -> None:
    """Store what holds only as long as the Doc keeps its tokens."""
    doc.user_data[key] = {"version": EDITS_VERSION, "tokens": _fingerprint(doc), **data}


def fetch(doc: Doc, key: str) -> Record | None:
    """What was stored, unless it was stored for other tokens than the Doc now has."""
    data = doc.user_data.get(key)
    if data is None or _readable(data, EDITS_VERSION)["tokens"] != _fingerprint(doc):
        return None
    return data


def _readable(record: Record, version: int) -> Record:
    if record["version"] > version:
        raise DrsRolesError("this Doc was saved by a later spacy-drs-roles; upgrade to read it")
    return record


def _fingerprint(doc: Doc) -> str:
    return blake2b(doc.to_array(ORTH).astype("<u8").tobytes(), digest_size=8).hexdigest()
