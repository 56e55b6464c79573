"""What a repair may ask of someone who has read the text."""

from collections.abc import Sequence

from ..model import Clause


class Advisor:
    """This one has no text, and no answers. Referents are the variables of the studied clauses."""

    def study(self, clauses: Sequence[Clause]) -> None:
        """Take note of the readable part of the DRS, before any question."""

    def support(self, label: str, source: str, target: str) -> float | None:
        """The probability of this role, or None if the text says nothing of the two."""
        return None

    def role(self, source: str, target: str) -> str | None:
        """The label of the role from one referent to another."""
        return None

    def name(self, referent: str, beginning: str) -> str | None:
        """The referent's name, of which the DRS has only the beginning, or nothing."""
        return None

    def concept(self, referent: str, beginning: str) -> str | None:
        """The concept, such as `owl.n.01`, of a referent whose word is cut off."""
        return None

    def filler(self, label: str, source: str) -> str | None:
        """The concept of a word that fills this role in the text, but is not in the DRS."""
        return None
