"""One name for each role: the report writes `AttributeOf(a, b)` as `Attribute(b, a)`."""

from collections.abc import Iterable

from ...drs import Clause, Drs, Kind, Link
from ...drs.inverses import canonical, orient
from ...merge.edits import CONCEPT, RELABEL, REPAIR, ROLE_KINDS, SENSE


def role_name(name: str) -> str:
    """The name in the report of a role as a DRS, a labeller or the scorer gives it."""
    return "MadeOf" if name == "Made" else orient(name)[0]  # Counter takes it for an inverse


def upright(clause: Clause) -> Clause:
    if clause.kind is not Kind.ROLE or len(clause.args) != 2:
        return clause
    name, *args = canonical(Link(clause.name, *clause.args))
    return clause._replace(name=name, args=tuple(args))


def with_upright_roles(drs: Drs) -> Drs:
    """For drawing only: the clauses no longer agree with `source`."""
    return drs._replace(clauses=tuple(map(upright, drs.clauses)))


def written(links: Iterable[Link], kind: str = RELABEL) -> str:
    """Roles as text, or one side of an edit of another kind."""
    if kind == REPAIR:
        return " ".join(link.name for link in links)
    if kind in (CONCEPT, SENSE):
        return ", ".join(f"{lemma}.{sense[1:-1]}({referent})" for lemma, sense, referent in links)
    return ", ".join("{}({}, {})".format(*canonical(link)) for link in links)


def roles_in(links: Iterable[Link], kind: str) -> list[str]:
    """The roles on one side of an edit."""
    return sorted({role_name(link.name) for link in links}) if kind in ROLE_KINDS else []
