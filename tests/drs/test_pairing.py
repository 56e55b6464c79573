import pytest

from spacy_drs_roles.drs import load, load_pairs, loads, pair_drss
from spacy_drs_roles.errors import InputError

CLAUSES = 'b1 REF x1\nb1 owl "n.01" x1\n\n'


def with_ids(*numbers, part=10):
    return loads("".join(f"p{part}/d{number:04},owl.n.01\n" for number in numbers))


def test_ids_pair_in_any_order_and_report_the_rest():
    pairs, only_predicted, only_gold = pair_drss(with_ids(3, 1, 7), with_ids(1, 2, 3))
    assert [(a.id[-1], b.id[-1]) for a, b in pairs] == [("3", "3"), ("1", "1")]
    assert [drs.id for drs in only_predicted + only_gold] == ["p10/d0007", "p10/d0002"]


def test_a_stretch_of_boxers_count_pairs_by_position():
    pairs = pair_drss(with_ids(5, 6, part=99), with_ids(2, 1)).pairs
    assert [gold.id for _, gold in pairs] == ["p10/d0002", "p10/d0001"]


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        (loads("owl.n.01\n"), "has 1 DRSs, but the gold has 2"),
        (with_ids(8, 9), "no document id in common"),
        (with_ids(1, 1), "line 2: the id p10/d0001 is also at line 1"),
        (loads(CLAUSES * 2), "one notation"),
    ],
)
def test_what_cannot_be_paired_is_refused(predicted, cause):
    with pytest.raises(InputError, match=cause):
        pair_drss(predicted, with_ids(1, 2))


@pytest.mark.parametrize("last", ["owl.n.01 cat.n.01\n", "owl.n.01 Theme +0 % owl [0-3]\n"])
def test_a_drs_that_both_files_have_keeps_its_own_path_and_layout(tmp_path, last):
    predicted, gold = tmp_path / "predicted", tmp_path / "gold"
    predicted.write_text(f"cat.n.01\n\n{last}")
    gold.write_text("cat.n.01\n\nbat.n.01 Theme +0 % bat [0-3]\n")
    expected = list(zip(load(predicted, 2), load(gold), strict=True))
    assert load_pairs(predicted, gold).pairs == expected


def test_the_golds_count_reveals_an_empty_prediction(tmp_path):
    (tmp_path / "gold").write_text(CLAUSES * 3)
    (tmp_path / "predicted").write_text(f"{CLAUSES}\n{CLAUSES}")
    pairs = load_pairs(tmp_path / "predicted", tmp_path / "gold").pairs
    assert [len(predicted.clauses) for predicted, _ in pairs] == [2, 0, 2]
