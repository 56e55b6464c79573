"""The ways of deciding which edits to make."""

from typing import Protocol

from ...drs import Drs
from ..steps import Step


class Review(Protocol):
    """A policy at work on one document."""

    def next_steps(self, drs: Drs) -> list[Step]:
        """The edits of one round, for the DRS as the rounds before have left it."""
