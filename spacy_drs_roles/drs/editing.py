"""Changing the roles, concepts and constants of a DRS: edit the model, and write once."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from ..errors import DrsRolesError
from .digraphs import Arc, reachable
from .formats.clauses import clause_kind
from .formats.sbn import can_write, link_kind
from .graph import is_link
from .inverses import SBN_INVERSES, orient
from .model import Change, Clause, Concept, Drs, Kind, Link, Notation, Problem, Span, is_constant
from .referee import Boxes
from .signature import Release
from .validation import problems, sbn_arcs
from .writing import write_clauses

_ONE_FIELD = re.compile(r"[^\s%\ufeff][^\s\ufeff]*")


class UnwritableChange(DrsRolesError):
    """A change that the notation cannot express, or that does not belong to this DRS."""


class Draft:
    """A DRS with changes that are not yet written. Changing a draft gives a new one.

    `clauses` are those that the written DRS will have, in its order. A change may name any of
    them, also one that an earlier change made. Their lines and spans are in the original text.
    """

    def __init__(
        self, drs: Drs, release: Release | None = None, *, model: Drs | None = None
    ) -> None:
        self.original = drs
        self.release = release
        self._model = model or drs  # the original's text, with the changed clauses
        self.clauses = self._model.clauses

    def apply(self, changes: Sequence[Change]) -> Draft:
        """The draft with these changes, which may be ill-formed: see `attempt`."""
        replaced: dict[Clause | Span, Clause | None] = {}
        added = []
        for old, new in changes:
            if isinstance(old, Problem):
                if new:
                    raise UnwritableChange("what cannot be read can only be removed")
                replaced[old.span] = None
                continue
            if old in replaced:
                raise UnwritableChange("each change needs a clause of its own, from this DRS")
            if old and not new and self._is_counted(old):
                raise UnwritableChange(f"SBN's indices count {old.name}, so it cannot be removed")
            clause = self._clause(old, new) if new else None
            if clause and not (old and old.span == clause.span):
                added.append(clause)
                clause = None
            if old:
                replaced[old] = clause
        kept = [now for clause in self.clauses if (now := replaced.pop(clause, clause))]
        faults = tuple(fault for fault in self._model.faults if replaced.pop(fault.span, fault))
        if replaced:
            raise UnwritableChange("each change needs a clause of its own, from this DRS")
        clauses = tuple(sorted(kept + added, key=attrgetter("span")))
        model = self._model._replace(clauses=clauses, faults=faults)
        return Draft(self.original, self.release, model=model)

    def attempt(self, changes: Sequence[Change]) -> Draft | None:
        """The changed draft, unless it is ill-formed or would hide a part from the scorer."""
        try:
            changed = self.apply(changes)
        except UnwritableChange:
            return None
        if problems(changed._model, self.release):
            return None
        if self.original.notation is Notation.SBN and (
            any(map(_writes_unknown_inverse, changes))
            or _hides_a_part(self.clauses, changed.clauses, changes)
        ):
            return None
        return changed

    def write(self) -> Drs:
        """The DRS, with only the changed spans of its text rewritten."""
        if self._model is self.original:
            return self.original
        strays = {f.span for f in self.original.faults} - {f.span for f in self._model.faults}
        return write_clauses(self.original, self.clauses, strays)

    def _is_counted(self, clause: Clause) -> bool:
        return self.original.notation is Notation.SBN and not is_link(clause)

    def _clause(self, old: Clause | None, new: Link | Concept) -> Clause:
        is_sbn = self.original.notation is Notation.SBN
        if isinstance(new, Concept) != bool(old and old.kind is Kind.CONCEPT):
            raise UnwritableChange("a concept can only take the place of another")
        if isinstance(new, Link):
            clause = self._sbn_link(old, new) if is_sbn else self._clause_link(old, new)
        else:
            assert old
            clause = old._replace(name=new.lemma, args=(f'"{new.sense}"', *old.args[1:]))
        if not (can_write(clause, old) if is_sbn else _is_readable_clause(clause)):
            raise UnwritableChange(f"'{' '.join(new)}' cannot be written in this notation")
        return clause

    def _sbn_link(self, old: Clause | None, link: Link) -> Clause:
        kind, args = link_kind(link.name), (link.source, link.target)
        if old and self._is_counted(old):
            raise UnwritableChange(f"a role cannot take the place of {old.name}")
        if old and old.args[:1] == (link.source,):
            return old._replace(kind=kind, name=link.name, args=args)
        if not (last := self._last_clauses.get(link.source)):
            raise UnwritableChange(f"in SBN a role begins at a concept, not at {link.source}")
        end = last.span[1]
        return last._replace(kind=kind, name=link.name, args=args, span=(end, end))

    def _clause_link(self, old: Clause | None, link: Link) -> Clause:
        kind, args = clause_kind(link.name, link.source), (link.source, link.target)
        if old:
            box = old.box if set(old.args) == set(args) else self._place(link, old.box)[0]
            return old._replace(kind=kind, box=box, name=link.name, args=args)
        box, owner = self._place(link, None)
        start = owner.span[0]
        return owner._replace(kind=kind, box=box, name=link.name, args=args, span=(start, start))

    def _place(self, link: Link, old_box: str | None) -> tuple[str, Clause]:
        """The box from which both ends are accessible, and the clause of the word behind it."""
        # An adjective brings its Attribute along, as any other predicate does its roles.
        ends = link[:0:-1] if link.name == "Attribute" else link[1:]
        owners = [self._owner(end) for end in ends if not is_constant(end)]
        if not owners:
            raise UnwritableChange(f"{link.name} needs a referent")
        box = old_box or owners[0].box
        for other in owners:
            if other.box != box and other.box in reachable(box, self._subordination):
                box = other.box
        return box, owners[0]

    def _owner(self, referent: str) -> Clause:
        if referent not in self._owners:
            raise UnwritableChange(f"the DRS has no referent {referent}")
        return self._owners[referent]

    @cached_property
    def _owners(self) -> dict[str, Clause]:
        """Each referent's first concept, or else its REF."""
        return {
            clause.args[-1]: clause
            for kind in (Kind.REF, Kind.CONCEPT)
            for clause in reversed(self.clauses)
            if clause.kind is kind
        }

    @cached_property
    def _subordination(self) -> set[Arc]:
        return Boxes(self._model, None).edges

    @cached_property
    def _last_clauses(self) -> dict[str, Clause]:
        """For each concept of SBN, the clause after which a new role of it goes."""
        last = {}
        concept = None
        for clause in self.clauses:
            if clause.kind is Kind.CONCEPT or clause.kind is Kind.RELATION:
                concept = clause.args[1] if clause.kind is Kind.CONCEPT else None
            if concept:
                last[concept] = clause
        return last


def apply_changes(drs: Drs, changes: Sequence[Change]) -> Drs:
    """Rewrite the spans of the changes. The result may be ill-formed: see `try_changes`."""
    return Draft(drs).apply(changes).write()


def try_changes(drs: Drs, changes: Sequence[Change], release: Release | None = None) -> Drs | None:
    """Apply the changes, unless the result is ill-formed or would hide a part from the scorer."""
    draft = Draft(drs, release).attempt(changes)
    return draft.write() if draft else None


def _is_readable_clause(clause: Clause) -> bool:
    fields = (clause.name, *clause.args)
    return all(map(_ONE_FIELD.fullmatch, fields)) and clause_kind(*fields[:2]) is clause.kind


def _writes_unknown_inverse(change: Change) -> bool:
    old, new = change
    if not isinstance(new, Link) or (isinstance(old, Clause) and old.name == new.name):
        return False
    return orient(new.name)[1] and new.name not in SBN_INVERSES


def _hides_a_part(
    before: Sequence[Clause], after: Sequence[Clause], changes: Sequence[Change]
) -> bool:
    """The evaluator sees one edge between two nodes, and only what the first box reaches."""
    olds = [old for old, _ in changes if isinstance(old, Clause) and old.kind is not Kind.CONCEPT]
    removed = Counter(old.args for old in olds)
    added = Counter[tuple[str, ...]](new[1:] for _, new in changes if isinstance(new, Link))
    if removed == added:
        return False
    new_edges = added - removed
    if _reaches_first_box(new_edges) and not _reaches_first_box(sbn_arcs(before)):
        return True
    counts = Counter(clause.args for clause in after if clause.args in new_edges)
    if any(count > 1 and not is_constant(target) for (_, target), count in counts.items()):
        return True
    # Roles matter for reaching only a box that hangs from no other.
    if all(clause.args for clause in after):
        return False
    return not reachable("b0", sbn_arcs(before)) <= reachable("b0", sbn_arcs(after))


def _reaches_first_box(arcs: Iterable[tuple[str, ...]]) -> bool:
    return any(target == "b0" for _, target in arcs)
