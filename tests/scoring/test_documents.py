import random
import re
from pathlib import Path

import pytest

from spacy_drs_roles.drs import Release, load, parse
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.scoring import score_drs

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
TWO_THINGS = 'b1 REF x1; b1 cat "n.01" x1; b1 REF x2; b1 dog "n.01" x2'


def clauses(*parts):
    return parse("; ".join(parts).replace("; ", "\n"))


@pytest.mark.parametrize(
    "predicted, gold, counts",
    [
        ("b1 Part x1 x2", "b1 PartOf x2 x1", (3, 3, 3)),
        ("b1 Part x1 x2", "b1 Part x2 x1", (2, 3, 3)),
        ("b1 Of x1 x2", "b1 Of x2 x1", (2, 3, 3)),
        ("b1 NEQ x1 x2", "b1 NEQ x2 x1", (3, 3, 3)),
        ("b1 TPR x1 x2", "b1 TPR x2 x1", (2, 3, 3)),
        ('b1 EQU "now" x1', 'b1 EQU x1 "now"', (3, 3, 3)),
        ('b1 TPR "now" x1', 'b1 TPR x1 "now"', (2, 3, 3)),
        ('b1 Name x1 "bo"', 'b1 Name x1 "Bo"', (2, 3, 3)),
        ("b1 Part x1 x2; b1 PartOf x2 x1", "b1 Part x1 x2", (3, 3, 3)),
        ("b1 EQU x1 x2; b1 EQU x2 x1", "b1 EQU x1 x2", (3, 4, 3)),
        ('b1 automobile "n.01" x1', 'b1 car "n.01" x1', (3, 3, 3)),
        ('b1 car "n.02" x1', 'b1 car "n.01" x1', (2, 3, 3)),
        ("b1 REF x3", "b1 REF x1", (2, 3, 2)),
        ("b1 Theme x1 x9", "b1 Theme x1 x2", (0, 1, 3)),
        ("b1 Theme x1 x2", "b1 Theme x1 x9", (0, 3, 1)),
    ],
)
def test_counters_rules(predicted, gold, counts):
    assert score_drs(clauses(TWO_THINGS, predicted), clauses(TWO_THINGS, gold)).counts == counts


def test_a_box_never_maps_to_a_referent():
    to_box = clauses(TWO_THINGS, "b1 Proposition x1 b2", "b2 REF x3")
    assert score_drs(to_box, clauses(TWO_THINGS, "b1 Theme x1 x2")).mapping == {
        "b1": "b1",
        "x1": "x1",
        "x2": "x2",
    }


def test_the_release_binds_the_prediction_unless_the_gold_breaks_it():
    newer, older = clauses(TWO_THINGS, "b1 ThemeOf x2 x1"), clauses(TWO_THINGS, "b1 Theme x1 x2")
    assert score_drs(newer, older).counts == (3, 3, 3)
    assert score_drs(newer, older, Release.V3).counts == (0, 1, 3)
    assert score_drs(newer, newer, Release.V3).counts == (3, 3, 3)


def test_matched_clauses_and_mapping():
    predicted = clauses('b7 REF y; b7 dog "n.01" y; b7 REF z; b7 cat "n.01" z; b7 Agent y z')
    result = score_drs(predicted, clauses(TWO_THINGS, "b1 Theme x2 x1"))
    assert result.mapping == {"b7": "b1", "y": "x2", "z": "x1"}
    assert result.matched_clauses == {1, 3}


# The counts are those of the PMB's evaluator.
SBN_CASES = [
    ("cat.n.01 run.v.01 Agent -1", "cat.n.01 run.v.01 Theme -1", (5, 6, 6)),
    ("Cat.n.01", "cat.n.01", (3, 3, 3)),
    ("automobile.n.01", "car.n.01", (2, 3, 3)),
    ('city.n.01 Name "New York"', 'city.n.01 Name "new Delhi"', (4, 4, 4)),
    ("time.n.08 YearOfCentury '1999'", "time.n.08 YearOfCentury 1999", (4, 4, 4)),
    ("cat.n.01 run.v.01 Agent -1 Theme -1", "cat.n.01 run.v.01 Theme -1", (6, 6, 6)),
    ("cat.n.01 CONTINUATION <0 dog.n.01", "cat.n.01", (3, 3, 3)),
    ("NEGATION -1 cat.n.01", "NEGATION <1 cat.n.01", (5, 5, 5)),
    ("hand.n.01 PartOf speaker", "hand.n.01 PartOf hearer", (3, 3, 3)),
    # The edge matches its inverse, but each concept has an edge on one side only.
    ("cat.n.01 Part +1 tail.n.01", "cat.n.01 tail.n.01 PartOf -1", (4, 6, 6)),
    # `now` lies at another depth.
    ("time.n.08 EQU now run.v.01 Time -1", "run.v.01 Time +1 time.n.08 EQU now", (6, 7, 7)),
    ("cat.n.01 CONTINUATION <0 say.v.01 Proposition <1", "say.v.01", (2, 7, 3)),
    ("cat.n.01 NEGATION +1 dog.n.01 CONTINUATION <0", "cat.n.01", (3, 3, 3)),
    ("cat.n.01 Agent +1", "cat.n.01", (0, 0, 0)),
    ("cat.n.01", "cat.n.01 Agent +1 dog.n.01 Agent -1", (0, 0, 0)),
    ("cat.n.01 Agent", "cat.n.01", (0, 0, 0)),
    ("", "cat.n.01", (0, 0, 0)),
]


@pytest.mark.parametrize("predicted, gold, counts", SBN_CASES)
def test_the_evaluators_rules(predicted, gold, counts):
    assert score_drs(parse(predicted), parse(gold)).counts == counts


@pytest.mark.parametrize(
    "predicted, gold, counts",
    [
        ("automobile.n.01", "Car.n.01", (3, 3, 3)),
        ('city.n.01 Name "New York"', 'city.n.01 Name "New Delhi"', (3, 4, 4)),
        ('city.n.01 Name "New York"', 'city.n.01 Name "new  york"', (4, 4, 4)),
        ("time.n.08 YearOfCentury '1999'", "time.n.08 YearOfCentury 1999", (4, 4, 4)),
        ("cat.n.01 run.v.01 Agent -1 Theme -1", "cat.n.01 run.v.01 Agent -1", (6, 7, 6)),
        ("cat.n.01 CONTINUATION <0 dog.n.01", "cat.n.01", (3, 6, 3)),
        ("NEGATION -1 cat.n.01", "NEGATION <1 cat.n.01", (5, 5, 5)),
        ("hand.n.01 PartOf speaker", "hand.n.01 PartOf hearer", (3, 4, 4)),
        ("hand.n.01 PartOf speaker", "hand.n.01 Part speaker", (3, 4, 4)),
        ("cat.n.01 Part +1 tail.n.01", "cat.n.01 tail.n.01 PartOf -1", (6, 6, 6)),
        ("time.n.08 EQU now run.v.01 Time -1", "run.v.01 Time +1 time.n.08 EQU now", (7, 7, 7)),
        ("cat.n.01 Quantity 2 Quantity 2", "cat.n.01 Quantity 2", (4, 4, 4)),
        ("cat.n.01 Agent +1", "cat.n.01", (0, 0, 0)),
    ],
)
def test_strict_scoring_has_none_of_the_accidents(predicted, gold, counts):
    assert score_drs(parse(predicted), parse(gold), strict=True).counts == counts


def test_a_repeated_triple_matches_once():
    twice = parse("cat.n.01 Quantity 2 Quantity 2")
    assert score_drs(twice, parse("cat.n.01 Quantity 2")).counts == (4, 5, 4)
    assert score_drs(twice, twice).counts == (5, 5, 5)


def test_notations_cannot_be_mixed():
    with pytest.raises(InputError, match="its gold is in sbn"):
        score_drs(clauses(TWO_THINGS), parse("cat.n.01"))


def random_drs(rng):
    boxes = [f"b{number}" for number in range(rng.randint(1, 3))]
    homes = {f"x{number}": rng.randrange(len(boxes)) for number in range(rng.randint(1, 7))}
    lines = [f"{rng.choice(boxes[:i])} NEGATION {boxes[i]}" for i in range(1, len(boxes))]
    for referent, home in homes.items():
        box = boxes[home]
        lines += [f"{box} REF {referent}", f'{box} {rng.choice(["cat", "dog"])} "n.01" {referent}']
        visible = [other for other in homes if homes[other] in (0, home)] + ['"now"']
        for name in rng.choices(["Theme", "Part", "PartOf", "EQU"], k=rng.randint(0, 3)):
            lines.append(f"{box} {name} {referent} {rng.choice(visible)}")
    return clauses(*lines)


def renamed_and_shuffled(drs, rng):
    lines = [" ".join((one.box, one.name, *one.args)) for one in drs.clauses]
    rng.shuffle(lines)
    numbers, names = rng.sample(range(1000), 100), {}
    return parse(
        re.sub(
            r"\b[a-z]\d+\b",
            lambda found: names.setdefault(found[0], f"v{numbers.pop() if numbers else 0}"),
            "\n".join(lines),
        )
    )


def test_a_renamed_and_shuffled_copy_scores_one():
    rng = random.Random(0)
    for drs in [*load(EXAMPLE / "gold.clf"), *(random_drs(rng) for _ in range(200))]:
        result = score_drs(renamed_and_shuffled(drs, rng), drs)
        assert result.counts.f1 == 1
        assert result.is_optimal


def test_swapping_the_sides_swaps_precision_and_recall():
    rng = random.Random(1)
    pairs = [(random_drs(rng), random_drs(rng)) for _ in range(100)]
    pairs += [(parse(left), parse(right)) for left, right, _ in SBN_CASES]
    for left, right in pairs:
        forth, back = score_drs(left, right).counts, score_drs(right, left).counts
        assert (forth.precision, forth.recall) == (back.recall, back.precision)
