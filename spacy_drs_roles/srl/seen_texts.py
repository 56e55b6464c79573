"""Short hashes of the texts that a bundled labeller was trained on, labelled or not."""

from bisect import bisect_left
from collections.abc import Iterable
from hashlib import blake2b

from ..lang import DATA
from ..lang.spelling import fingerprint

HEADER = b"drs-roles seen texts 1\n"
HASH_SIZE = 5  # bytes: among 400,000 texts, one new text in 2.7 million is taken for seen


def _hash(text: str) -> bytes:
    return blake2b(fingerprint(text).encode(), digest_size=HASH_SIZE).digest()


def pack(texts: Iterable[str]) -> bytes:
    """The content of a file of hashes: `HEADER`, and then each hash once, in order."""
    return HEADER + b"".join(sorted({_hash(text) for text in texts if fingerprint(text)}))


class SeenTexts:
    """Says whether it has a text, ignoring case and punctuation."""

    def __init__(self, packed: bytes) -> None:
        self._hashes = packed.removeprefix(HEADER)

    @classmethod
    def bundled(cls, lang: str) -> SeenTexts | None:
        path = DATA / lang / "seen.bin"
        return cls(path.read_bytes()) if path.exists() else None

    def __len__(self) -> int:
        return len(self._hashes) // HASH_SIZE

    def __contains__(self, text: str) -> bool:
        wanted = _hash(text)
        return self._at(bisect_left(range(len(self)), wanted, key=self._at)) == wanted

    def _at(self, index: int) -> bytes:
        return self._hashes[index * HASH_SIZE : (index + 1) * HASH_SIZE]
