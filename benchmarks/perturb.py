"""Gold SBN with seeded mistakes, to stand in for a parser's output on long documents."""

import random

from spacy_drs_roles.drs import Change, Drs, Kind, Link, is_constant, try_changes

ROLES = ("Agent", "Theme", "Patient", "Experiencer", "Location", "Time", "Attribute")
COMMON_CONCEPTS = ("entity.n.01", "person.n.01", "time.n.08")


def perturb(drs: Drs, share: float, rng: random.Random) -> str:
    """Relabel, redirect or delete about `share` of the roles, and replace as many concepts."""
    nodes = [clause.args[-1] for clause in drs.clauses if clause.kind is Kind.CONCEPT]
    # From the end, so that a deletion moves none of the clauses still to come.
    for index in reversed(range(len(drs.clauses))):
        clause = drs.clauses[index]
        if clause.kind is Kind.ROLE and not is_constant(clause.args[1]) and rng.random() < share:
            link = Link(clause.name, *clause.args)
            mistakes = [
                link._replace(name=rng.choice(ROLES)),
                link._replace(target=rng.choice(nodes)),
                None,
            ]
            drs = try_changes(drs, [Change(clause, rng.choice(mistakes))]) or drs
    return " ".join(
        rng.choice(COMMON_CONCEPTS)
        if clause.kind is Kind.CONCEPT and rng.random() < share
        else drs.source[slice(*clause.span)]
        for clause in drs.clauses
    )
