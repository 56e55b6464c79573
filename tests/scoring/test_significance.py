import pytest

from spacy_drs_roles.scoring.counts import Counts
from spacy_drs_roles.scoring.significance import paired_difference

RIGHT, WRONG = Counts(10, 10, 10), Counts(5, 10, 10)


def micro(runs, baseline, **options):
    return paired_difference(runs, baseline, mean_of_documents=False, **options)


def test_equal_outputs_do_not_differ():
    assert micro([[RIGHT, WRONG] * 5], [[RIGHT, WRONG] * 5]) == (0, 0, 0, 1)


def test_p_value_is_the_sign_tests_when_gains_are_equal():
    result = micro([[RIGHT] * 100], [[WRONG] * 5 + [RIGHT] * 95])
    assert result.difference == pytest.approx(0.025)
    assert result.p_value == pytest.approx(2 / 2**5, abs=0.01)
    # The 2.5% and 97.5% points of Binomial(100, 0.05) are 1 and 10 documents.
    assert (result.low, result.high) == pytest.approx((0.005, 0.05), abs=0.0051)


def test_the_seed_fixes_the_result():
    sides = [[RIGHT, WRONG, RIGHT] * 4], [[WRONG, RIGHT, WRONG] * 4]
    assert micro(*sides) == micro(*sides) != micro(*sides, seed=1)


def test_smatch_weighs_documents_equally():
    sides = [[Counts(1, 1, 1), Counts(9, 9, 9)]], [[Counts(0, 1, 1), Counts(9, 9, 9)]]
    assert micro(*sides).difference == pytest.approx(0.1)
    assert paired_difference(*sides, mean_of_documents=True).difference == pytest.approx(0.5)


def test_several_runs_are_averaged_against_one_baseline():
    assert micro([[RIGHT] * 4, [WRONG] * 4], [[WRONG] * 4]).difference == pytest.approx(0.25)
