import os
import random
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest

from spacy_drs_roles.drs import load, parse
from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.scoring import by_cause, losses, score_drs, score_pairs
from spacy_drs_roles.viz.scores import loss_table
from spacy_drs_roles.viz.tables import percent

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
CASES = int(os.environ.get("DRS_ROLES_FUZZ", 500))
ODDITIES = """ " "" "a b1 b2 x1 REF EQU PartOf Of NEGATION CONTINUATION Proposition PRP
    <0 <1 <2 >1 -1 +1 +0 -2 cat.n.01 "n.01" ' ? """.split()  # noqa: SIM905


def mutated(drs, rng):
    lines = [drs.source[slice(*clause.span)].split() for clause in drs.clauses]
    for _ in range(rng.randint(1, 3)):
        line = rng.choice(lines)
        if rng.random() < 0.5:
            line[rng.randrange(len(line))] = rng.choice(ODDITIES)
        else:
            added = rng.choice([list(line), rng.choices(ODDITIES, k=2), ["CONTINUATION", "<0"]])
            lines.insert(rng.randint(1, len(lines)), added)
    return parse("\n".join(map(" ".join, lines)))


@pytest.mark.parametrize("name", ["gold.clf", "gold.sbn"])
def test_a_damaged_drs_gets_sound_counts_or_our_error(name):
    rng, originals = random.Random(0), list(load(EXAMPLE / name))
    for _ in range(CASES):
        gold = rng.choice(originals)
        try:
            predicted = mutated(gold, rng)
            result = score_drs(predicted, gold)
        except DrsRolesError:
            continue
        assert result.upper_bound == result.counts.matched <= min(result.counts[1:])
        assert result.fault or score_drs(predicted, predicted).counts.f1 == 1


@pytest.mark.parametrize(
    "name, strict", [("gold.clf", False), ("gold.sbn", False), ("gold.sbn", True)]
)
def test_the_losses_add_up_to_the_gap(name, strict):
    rng, originals = random.Random(1), list(load(EXAMPLE / name))
    pairs = [(predicted, gold) for predicted in originals for gold in originals]
    for gold in rng.choices(originals, k=CASES // 2):
        with suppress(DrsRolesError):
            if (damaged := mutated(gold, rng)).notation is gold.notation:
                pairs += [(damaged, gold), (gold, damaged)]
    score = score_pairs(pairs, strict=strict)
    lost = losses(score, pairs)
    assert sum(by_cause(lost).values()) == pytest.approx(1 - score.f1, abs=1e-12)
    for size in range(1, 12):
        part = score._replace(documents=score.documents[:size])
        *points, total = (
            Decimal(row[1]) for row in loss_table({"": losses(part, pairs[:size])}).rows
        )
        assert sum(points) == total == 100 - Decimal(percent(part.f1))
