import json

import pytest

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.compare import compare, differences
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words


def document(text, *roles):
    labelling = from_words(text.split())
    labelling.frames = [
        Frame(predicate, (Argument(role, head, head, head + 1),)) for predicate, role, head in roles
    ]
    return labelling


@pytest.mark.parametrize(
    ("role", "kinds"),
    [
        ((1, "Agent", 0), []),
        ((1, "Theme", 0), ["label"]),
        ((0, "Agent", 1), ["direction"]),
        ((1, "Agent", 2), ["head"]),
        ((2, "Agent", 0), ["predicate"]),
        ((2, "Theme", 3), ["only in first", "only in second"]),
    ],
)
def test_kinds(role, kinds):
    found = differences(document("a b c d", (1, "Agent", 0)), document("a b c d", role))
    assert [difference.kind for difference in found] == kinds


def test_counts_whatever_the_order():
    first = [document("a b", (0, "X", 1)), document("c d", (0, "X", 1)), document("e f g")]
    second = [document("e f g", (0, "X", 1), (0, "Y", 2)), document("c d"), first[0], document("h")]
    result = compare(first, second, examples=1)
    assert (result.documents, result.exact, result.within_one) == (3, 1, 2)
    assert (result.unpaired_first, result.unpaired_second) == (0, 1)
    assert result.counts == {"only in first": 1, "only in second": 2}
    assert len(result.examples["only in second"]) == 1
    assert compare(first, second, shared_predicates=True).exact == 3


def test_tokens_may_differ():
    joined = document("New~York is n't big", (3, "Theme", 0))
    split = document("New York isn’t big", (3, "Theme", 0))
    assert compare([joined], [split]).exact == compare([split], [joined]).exact == 1


def test_a_role_that_is_left_open_is_no_difference():
    unsure = document("a b")
    unsure.open_predicates = [0]
    assert compare([document("a b", (0, "X", 1))], [unsure]).exact == 1


@pytest.fixture
def files(tmp_path):
    texts = {
        "first": document("he told him about him", (1, "Topic", 2)),
        "second": document("he told him about him", (1, "Topic", 4)),
        "other": document("no"),
    }
    for name, labelling in texts.items():
        (tmp_path / name).write_text(jsonl.dumps(labelling).strip() + "\n")
    return [tmp_path / name for name in texts]


def test_command(cli, files):
    lines = [" ".join(line.split()) for line in cli("compare", *files[:2]).out.splitlines()]
    assert "match exactly 0 0.00" in lines and "differ by at most one role 1 100.00" in lines
    assert "head Topic(told, him#3) Topic(told, him#5) he told him about him" in lines
    result = json.loads(cli("compare", *files[:2], "--json").out)
    assert (result["within_one"], result["differences"]["head"]["count"]) == (1, 1)


def test_command_refuses_files_with_nothing_in_common(cli, files):
    status, _, err = cli("compare", files[0], files[2])
    assert status == 1 and "no text in common" in err
