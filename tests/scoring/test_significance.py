import pytest

from spacy_drs_roles.scoring.counts import Counts
from spacy_drs_roles.scoring.significance import holm, p_value_text, paired_differences

RIGHT, WRONG = Counts(10, 10, 10), Counts(5, 10, 10)


def micro(runs, baseline, **options):
    return paired_differences([(runs, baseline)], mean_of_documents=False, **options)[0]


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
    assert paired_differences([sides], mean_of_documents=True)[0].difference == pytest.approx(0.5)


def test_several_runs_are_averaged_against_one_baseline():
    assert micro([[RIGHT] * 4, [WRONG] * 4], [[WRONG] * 4]).difference == pytest.approx(0.25)


def test_a_comparison_does_not_depend_on_the_others():
    first, second = ([[RIGHT, WRONG] * 3], [[WRONG] * 6]), ([[RIGHT] * 6], [[WRONG, RIGHT] * 3])
    together = paired_differences([first, second], mean_of_documents=False)
    assert together == [micro(*first), micro(*second)]


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])


def test_a_p_value_at_its_floor_is_a_bound():
    floor = 1 / 10_001
    assert (p_value_text(floor), p_value_text(floor, 3 * floor)) == ("< 0.0001", "< 0.0003")
    assert p_value_text(2 * floor) == "0.0002"
