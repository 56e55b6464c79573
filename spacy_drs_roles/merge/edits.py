"""What the merger reports."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..drs import Drs, Link
from ..drs.repair import Fix

REPAIR = "repair"
NAME, CONCEPT, SENSE = WORD_KINDS = "name", "concept", "sense"
RELABEL, FLIP, SWAP, REFILL, INSERT, DELETE = ROLE_KINDS = (
    "relabel",
    "flip",
    "swap",
    "refill",
    "insert",
    "delete",
)
EDIT_KINDS = REPAIR, *WORD_KINDS, *ROLE_KINDS

NAMES, CONCEPTS, SENSES, ROLES = "names", "concepts", "senses", "roles"
STAGES: dict[str, tuple[str, ...]] = {
    REPAIR: (REPAIR,),
    NAMES: (NAME,),
    CONCEPTS: (CONCEPT,),
    SENSES: (SENSE,),
    ROLES: ROLE_KINDS,
}
STAGE_OF = {kind: stage for stage, kinds in STAGES.items() for kind in kinds}


class Edit(NamedTuple):
    """One correction. A swap has two roles a side, an insertion none before, a deletion none after.

    Each side lists clauses without their boxes, so a concept is `Link("run", '"v.01"', "e1")`.
    A repair has the text itself as the `name` of its links.

    `confidence` is the estimated chance that the edit helps rather than harms. Under the paper's
    rules it is the labeller's probability, or None if the labeller gave none. A repair has none.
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
    def of_fix(cls, fix: Fix) -> Edit:
        before, after = ((Link(text, "", ""),) if text else () for text in (fix.before, fix.after))
        return cls(REPAIR, before, after, (), (), None, fix.reason)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Edit:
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
    ill_formed: bool = False  # the DRS is still ill-formed or a dummy, and is unchanged
    repaired: Drs | None = None  # the DRS just after its repair, if it had one
    foreign: bool = False  # the DRS is evidently not its text's, so the text corrected nothing
