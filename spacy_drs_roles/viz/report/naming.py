"""One name for each role: the report writes `AttributeOf(a, b)` as `Attribute(b, a)`."""

from collections.abc import Iterable

from ...drs import Drs, Kind, Link
from ...drs.inverses import canonical, orient


def role_name(name: str) -> str:
    """The name in the report of a role as a DRS, a labeller or the scorer gives it."""
    return "MadeOf" if name == "Made" else orient(name)[0]  # Counter takes it for an inverse


def with_upright_roles(drs: Drs) -> Drs:
    """For drawing only: the clauses no longer agree with `source`."""
    clauses = list(drs.clauses)
    for index, clause in enumerate(clauses):
        if clause.kind is Kind.ROLE and len(clause.args) == 2:
            name, *args = canonical(Link(clause.name, *clause.args))
            clauses[index] = clause._replace(name=name, args=tuple(args))
    return drs._replace(clauses=tuple(clauses))


def written(links: Iterable[Link]) -> str:
    return ", ".join("{}({}, {})".format(*canonical(link)) for link in links)
