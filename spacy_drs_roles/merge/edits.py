"""What the merger reports."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..drs import Drs, Link

RELABEL, FLIP, SWAP, REFILL, INSERT, DELETE = EDIT_KINDS = (
    "relabel",
    "flip",
    "swap",
    "refill",
    "insert",
    "delete",
)


class Edit(NamedTuple):
    """One correction. A swap has two roles a side, an insertion none before, a deletion none after.

    `confidence` is the estimated chance that the edit helps rather than harms. Under the paper's
    rules it is the labeller's probability, or None if the labeller gave none.
    """

    kind: str
    before: tuple[Link, ...]
    after: tuple[Link, ...]
    tokens: tuple[int, ...]
    words: tuple[str, ...]
    confidence: float | None
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {
            "before": [list(link) for link in self.before],
            "after": [list(link) for link in self.after],
            "tokens": list(self.tokens),
            "words": list(self.words),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Edit":
        return cls(
            data["kind"],
            tuple(Link(*link) for link in data["before"]),
            tuple(Link(*link) for link in data["after"]),
            tuple(data["tokens"]),
            tuple(data["words"]),
            data["confidence"],
            data["reason"],
        )


class Merged(NamedTuple):
    drs: Drs
    edits: list[Edit]
    ill_formed: bool = False  # the DRS came in ill-formed or as a dummy, and is unchanged
