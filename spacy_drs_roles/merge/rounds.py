"""Editing a DRS until no edit is left, so that merging the result changes nothing."""

from collections.abc import Callable, Iterable, Sequence

from ..drs import Change, Clause, Drs, Kind, Link, Release, try_changes
from .edits import Merged
from .steps import Step, take_steps

_MAX_ROUNDS = 12


class Rounds:
    """The versions that one DRS goes through."""

    def __init__(self, drs: Drs, release: Release | None) -> None:
        self.release = release
        self.merged = Merged(drs, [])
        self._versions = {drs.source: self.merged}

    @property
    def clauses(self) -> Iterable[Clause]:
        """Those in which the next round looks for steps."""
        return self.merged.drs.clauses

    def advance(self, steps: Sequence[Step]) -> bool:
        """Take the steps of a round, and say whether another round is due."""
        if not steps:
            return False
        edited, edits, _ = take_steps(self.merged.drs, steps, self.release)
        if not edits:
            return False
        sources = list(self._versions)
        if edited.source in self._versions:
            # The edits go in a circle. From wherever it is entered, choose the same DRS.
            self.merged = self._versions[min(sources[sources.index(edited.source) :])]
            return False
        if len(sources) == _MAX_ROUNDS:
            self.merged = self._versions[sources[0]]
            return False
        self.merged = self._versions[edited.source] = Merged(edited, self.merged.edits + edits)
        return True


class DraftedRounds(Rounds):
    """Writing a DRS checks all of it again. So a long one's rounds edit a draft of its roles.

    If the draft never settles or would spoil the DRS, only its first round is taken, as far as it
    may be. Then `on_discard` is called, and a new draft begins.
    """

    def __init__(self, drs: Drs, release: Release | None, on_discard: Callable[[], None]) -> None:
        super().__init__(drs, release)
        self._on_discard = on_discard
        self._begin()

    def _begin(self) -> None:
        role = Kind.ROLE
        # Each role of the draft, with the clause that it replaces.
        self._origins: dict[Clause, Clause | None] = {
            clause: clause for clause in self.merged.drs.clauses if clause.kind is role
        }
        self._deletions: list[Change] = []
        self._drafted: list[Sequence[Step]] = []

    @property
    def clauses(self) -> Iterable[Clause]:
        return self._origins

    def advance(self, steps: Sequence[Step]) -> bool:
        if steps and len(self._drafted) < _MAX_ROUNDS:
            self._draft(steps)
            return True
        if not steps and (not self._drafted or self._write()):
            return False
        is_due = super().advance(self._drafted[0])
        self._on_discard()
        self._begin()
        return is_due

    def _draft(self, steps: Sequence[Step]) -> None:
        self._drafted.append(steps)
        for old, new in (change for step in steps for change in step.changes):
            origin = self._origins.pop(old) if old else None
            if new:
                self._origins[Clause(Kind.ROLE, "", new.name, new[1:])] = origin
            elif origin:
                self._deletions.append(Change(origin, None))

    def _write(self) -> bool:
        changes = [
            Change(origin, Link(clause.name, *clause.args))
            for clause, origin in self._origins.items()
            if clause is not origin
        ]
        drs, edits, _ = self.merged
        if edited := try_changes(drs, changes + self._deletions, self.release):
            drafted = [step.edit for steps in self._drafted for step in steps]
            self.merged = Merged(edited, edits + drafted)
        return edited is not None
