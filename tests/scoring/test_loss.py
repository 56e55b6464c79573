import pytest

from spacy_drs_roles.drs import parse
from spacy_drs_roles.scoring import Cause, by_cause, losses, score_pairs

SBN = 'male.n.02 Name "Tom Lee" time.n.08 TPR now run.v.01 Agent -2 Time -1'
CLAUSES = """b1 REF x1
b1 male "n.02" x1
b1 Name x1 "tom"
b1 NEGATION b2
b2 REF t1
b2 time "n.08" t1
b2 TPR t1 "now"
b2 REF e1
b2 run "v.01" e1
b2 Agent e1 x1
b2 Time e1 t1"""


def lost(predicted, gold, strict=True):
    pairs = [(parse(predicted), parse(gold))]
    return losses(score_pairs(pairs, strict=strict), pairs)[0]


@pytest.mark.parametrize(
    "gold, old, new, cause, facts",
    [
        (SBN, "Agent", "Theme", Cause.ROLES, (1, 1)),
        (SBN, "run.v.01", "run.v.02", Cause.SENSES, (1, 1)),
        (SBN, "run.v.01", "walk.v.01", Cause.WRONG_CONCEPTS, (1, 1)),
        (SBN, "Time -1", "Time -1 Manner +1 fast.r.01", Cause.MISSING_OR_EXTRA, (3, 0)),
        (SBN, "time.n.08 TPR now run.v.01 Agent -2 Time -1", "", Cause.MISSING_OR_EXTRA, (0, 7)),
        (SBN, "Lee", "Li", Cause.NAMES, (1, 1)),
        (SBN, "TPR", "EQU", Cause.OPERATORS, (1, 1)),
        (SBN, "run", "NEGATION <1 run", Cause.SCOPE, (3, 1)),
        (SBN, "-2", "-9", Cause.ILL_FORMED, (0, 0)),
        ("cat.n.01 dog.n.01", "cat.n.01 dog.n.01", "dog.n.02 cat.n.02", Cause.SENSES, (2, 2)),
        (CLAUSES, "Agent", "Theme", Cause.ROLES, (1, 1)),
        (CLAUSES, "v.01", "v.02", Cause.SENSES, (1, 1)),
        (CLAUSES, "run", "walk", Cause.WRONG_CONCEPTS, (1, 1)),
        (
            CLAUSES,
            "b2 Time",
            'b2 REF s\nb2 fast "r.01" s\nb2 Manner e1 s\nb2 Time',
            Cause.MISSING_OR_EXTRA,
            (2, 0),
        ),
        (CLAUSES, "tom", "tim", Cause.NAMES, (1, 1)),
        (CLAUSES, "TPR", "EQU", Cause.OPERATORS, (1, 1)),
        (CLAUSES, "NEGATION", "POSSIBILITY", Cause.SCOPE, (1, 1)),
        (
            CLAUSES,
            'b2 REF t1\nb2 time "n.08" t1\nb2',
            'b1 REF t1\nb1 time "n.08" t1\nb1',
            Cause.SCOPE,
            (2, 2),
        ),
        (CLAUSES, "b1 REF x1\n", "", Cause.ILL_FORMED, (0, 0)),
    ],
)
def test_one_mistake_has_one_cause(gold, old, new, cause, facts):
    [loss] = lost(gold.replace(old, new), gold)
    assert (loss.cause, len(loss.predicted), len(loss.gold)) == (cause, *facts)


def test_accidents_cost_points_or_hide_a_mistake():
    [loss] = lost("automobile.n.01", "car.n.01", strict=False)
    assert (loss.cause, loss.share) == (Cause.ACCIDENTS, pytest.approx(1 / 3))
    assert [fact.name for fact in (*loss.predicted, *loss.gold)] == ["automobile.n.01", "car.n.01"]
    name, accident = lost(SBN.replace("Lee", "Li"), SBN, strict=False)
    assert (name.cause, accident.cause) == (Cause.NAMES, Cause.ACCIDENTS)
    assert name.share == pytest.approx(-accident.share)


def test_ill_formed_gold_is_not_the_parsers_fault():
    assert [loss.cause for loss in lost("cat.n.01 Agent", "cat.n.01 Agent +1")] == [
        Cause.ILL_FORMED_GOLD
    ]


def test_a_perfect_output_loses_nothing():
    assert not any(by_cause([lost(SBN, SBN, strict=False), lost(CLAUSES, CLAUSES)]).values())
