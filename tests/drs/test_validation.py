import pytest

from spacy_drs_roles.drs import Release, load, parse, problems
from spacy_drs_roles.drs.referee import MAX_NESTING_OPERATORS
from spacy_drs_roles.errors import InputError

HOOT = 'b1 REF x1; b1 owl "n.01" x1; b1 REF e1; b1 hoot "v.01" e1; '


def clauses(text):
    return parse(text.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("extra", "line", "cause"),
    [
        ("b1 Singer e1 x1", 5, "Singer is no role"),
        ("b1 Agent e1", 5, "has 4 fields, but this has 3"),
        ("b1 Agent e1 x1 x1", 5, "has 4 fields, but this has 5"),
        ("b1 REF", 5, "cut short"),
        ("b1 Agent e1 x9", 5, "x9 is unbound"),
        ("b1 Agent e1 b1", 5, "both a box and a referent"),
        ("b1 Name x1 e1", 5, "needs a constant"),
        ('b1 REF "x2"', 5, "needs a variable"),
        ('b1 Name x1 "ida', 5, "neither a variable nor a constant"),
        ('b1 owl "n.1" x1', 5, "needs a sense"),
        ("b1 NEGATION b2; b2 REF x2; b1 Agent e1 x2", 5, "loop: b2 > b1 > b2"),
        ("b1 NEGATION b2; b3 REF x2", 6, "b3 is not connected"),
        ("b1 NOT b2; b2 NOT b1", 5, "loop"),
    ],
)
def test_referees_causes(extra, line, cause):
    (problem,) = problems(clauses(HOOT + extra))
    assert problem.line == line
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("extra", "accepted"),
    [
        ("b1 AgentOf x1 e1", "4"),
        ("b1 Proposition e1 b2", "4"),
        ("b1 AttributeOf e1 x1", "34"),
        ("b1 NEGATION b2", "34"),
        ("b1 NOT b2", "234"),
        ("b2 REF x2", "34"),
        ("b0 DRS b1; b0 DRS b2; b0 CONTRAST b1 b2", "2"),
        ("b0 DRS b1; b0 CONTRAST b1 b2", ""),
        ("b1 NOT b2; b3 REF x3; b2 Agent e1 x3", "234"),
    ],
)
def test_each_release_has_its_own_rules(extra, accepted):
    drs = clauses(HOOT + extra)
    releases = (Release.V2_2, Release.V3, Release.V4)
    assert "".join(release[0] for release in releases if not problems(drs, release)) == accepted
    assert bool(problems(drs)) != bool(accepted)


def test_a_dummy_is_well_formed_but_known():
    dummy = clauses('b1 REF x1; b1 alwayswrongconcept "n.01" x1')
    assert dummy.is_dummy and not problems(dummy)
    assert not clauses(HOOT).is_dummy


@pytest.mark.parametrize(
    ("sbn", "cause"),
    [
        ("a.n.01 Singer +1 b.n.01", "Singer is no role"),
        ("a.n.01 ThemeOf +1 b.n.01", "ThemeOf is no role"),
        ("a.n.01 Agent b.n.01", "Agent has no argument"),
        ("a.n.01 NEGATION", "NEGATION has no argument"),
        ("a.n.01 Agent +2 NEGATION <1 b.n.01", "'Agent +2' points outside"),
        ("a.n.01 Agent -1 b.n.01", "points outside"),
        ("a.n.01 Proposition >1 b.n.01", "points outside"),
        ("a.n.01 Agent +0 b.n.01", "cycle"),
        ("a.n.01 Agent +1 b.n.01 AttributeOf -1", "cycle: b > a > b"),
        ("a.n.01 NEGATION <1 b.n.01 Proposition <1", "cycle"),
        ('a.n.01 Name "Ida b.n.01', "not closed"),
        ("Agent +1 a.n.01 b.n.01", "before the first concept"),
        ("a.n.01 EQU >1 NEGATION <1 b.n.01", "cannot point at a box"),
        ("a.n.01 and b.n.01", "'and' is no concept"),
        (" ", "empty"),
    ],
)
def test_the_evaluators_causes(sbn, cause):
    (problem,) = problems(parse(sbn))
    assert cause in problem.cause


def test_long_chains_need_no_recursion():
    assert not problems(parse("a.n.01 Theme +1 NEGATION <1 " * 3000 + "b.n.01"))
    assert not problems(clauses("; ".join(f"b{n} NEGATION b{n + 1}" for n in range(3000))))


def test_nesting_has_a_limit():
    nested = [f"b{n} NOT b{n + 1}" for n in range(MAX_NESTING_OPERATORS + 1)]
    assert not problems(clauses("; ".join(nested[:-1])))
    with pytest.raises(InputError, match="nests more than"):
        problems(clauses("; ".join(nested)))


def verdicts(path):
    return [line.endswith("1") for line in path.read_text().splitlines()[1:]]


def test_verdicts_equal_counters(local, real):
    references = list(local("reference/counter").glob("*.tsv"))
    assert len(references) == 24
    for reference in references:
        path = real("Neural_DRS", f"output/pmb-3.0.0/en/{reference.stem.replace('.', '/')}.txt")
        assert [bool(problems(drs, Release.V3)) for drs in load(path)] == verdicts(reference)


def test_verdicts_equal_the_evaluators(local, real):
    path = "results/parsing_pre_train/en/google-byt5-base/standard.sbn"
    predicted = load(real("Parallel-Meaning-Bank-5", path))
    gold = load(real("Parallel-Meaning-Bank-5", "data/pmb-5.1.0/split/en/test/standard.sbn"))
    ours = [bool(problems(a) or problems(b)) for a, b in zip(predicted, gold, strict=True)]
    assert ours == verdicts(local("reference/smatch/standard.byt5.tsv"))
