"""Damaging DRSs at random, and checking their repair."""

from spacy_drs_roles.drs import Kind, problems
from spacy_drs_roles.drs.repair import repair

PIECES = [
    *(
        "+0",
        "-1",
        "+2",
        "-9",
        ">1",
        "<0",
        "<1",
        "+9999999999",
        "0",
        "%",
        '"',
        "“",
        '"a',
        "Ida",
        "ø",
    ),
    *("NEGATION", "CONTINUATION", "INUATION", "Name", "EQU", "Agent", "AgentOf", "PartOf"),
    *("Proposition", "time.08", "a.n.01", '"a.n.01"', '"n.01"', "b1", "b2", "b3", "x1", "e1"),
    *("REF", "DRS", "NOT", "IMP", "PRP"),
]


def damaged(drs, rng):
    """The DRS with some tokens lost, garbled, repeated or replaced."""
    text = drs.source
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        tokens = text.split(" ")
        at = rng.randrange(len(tokens))
        token = tokens[at]
        tokens[at] = rng.choice(
            [
                rng.choice(PIECES),
                rng.choice(tokens),
                f"{token} {rng.choice(PIECES)}",
                token + rng.choice(PIECES),
                token[: rng.randrange(len(token) + 1)],
                token[rng.randrange(len(token) + 1) :],
                token[:-1] + rng.choice("0123"),
                " ".join(tokens[at : at + rng.randint(1, 6)] * 4),
            ]
        )
        text = " ".join(tokens)
    return text[: rng.randrange(len(text))] if text and rng.random() < 0.2 else text


def check_repair(drs, release=None, advisor=None):
    """Check every property of a repair, and say whether there was one."""
    repaired, fixes = repair(drs, release, advisor)
    if not fixes:
        assert repaired is drs
        has_content = any(
            clause.kind is Kind.CONCEPT and len(clause.args) == 2 for clause in drs.clauses
        )
        assert drs.is_dummy or not has_content or not problems(drs, release)
        return False
    assert problems(drs, release) and not problems(repaired, release)
    assert repair(repaired, release) == (repaired, ())
    # What lies between the fixes is still there, in order. A comment may go with its clause.
    edges = [0, *(edge for fix in fixes for edge in fix.span), len(drs.source)]
    place = 0
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        kept = drs.source[start:end]
        if start and drs.notation == "clauses":
            kept = kept.partition("\n")[2]
        for piece in kept.split("%"):  # the padding before a comment may change
            place = repaired.source.index(piece.strip(), place)
    return True
