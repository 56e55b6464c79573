import json
import random
import re

import pytest
from srl_samples import GOAT_TSV, layer_document, phrases, triples, tsv_sentence

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.scoring.labelling import score_labellings
from spacy_drs_roles.srl import formats, jsonl
from spacy_drs_roles.srl.formats import layers, tsv
from spacy_drs_roles.srl.frames import Argument, Candidate, Frame, Labelling

FULL = Labelling(
    "Soup  is\u2028cold",
    ["Soup", " ", "is", "cold"],
    [0, 5, 6, 9],
    [Frame(3, (Argument("Attribute", 0, 0, 1, 0.75, True, (("Theme", 0.125),), True),))],
    "d1",
    [Candidate(2, 0, (("Theme", 0.25),))],
    {"semtag": ["CON", None, "", "IST"]},
    [2],
    [0],
)
LAYERS = layer_document("p01/d0001", "Omar/PER/male.n.02 sang/EPS/sing.v.01/Agent #/NIL")
FIRST = [[1, 0, 0, "Agent"], [1, 1, 1, "V"]]
SECOND = [[2, 1, 1, "Theme"]]
SENTENCES = [["Omar", "sang"], ["A", "pin", "fell"]]
PAPER = json.dumps({"sentences": SENTENCES, "srl": [FIRST, SECOND]})


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "input").write_bytes(text.encode())
        return tmp_path / "input"

    return save


def test_every_field_survives_a_file(saved):
    line = jsonl.dumps(FULL)
    assert len(line.splitlines()) == 1
    assert list(jsonl.load(saved(f"\ufeff{line}\r\n\r\n{line}"))) == [FULL, FULL]


def test_a_plain_document_has_only_the_required_keys():
    labelling = Labelling(
        "Go home", ["Go", "home"], [0, 3], [Frame(0, (Argument("Goal", 1, 1, 2),))]
    )
    argument = {"role": "Goal", "head": 1, "start": 1, "end": 2, "start_char": 3, "end_char": 7}
    frames = [
        {"predicate": 0, "sense": None, "negated": False, "modal": None, "arguments": [argument]}
    ]
    assert jsonl.to_dict(labelling) == {
        "text": "Go home",
        "tokens": ["Go", "home"],
        "frames": frames,
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"predicate": 3', '"predicate": 4', "outside the 4 tokens"),
        ('"head": 0, "start": 0', '"head": 2, "start": 0', "must hold its head"),
        ("0.75", "NaN", "probability"),
        ('"is",', '"was",', "not at its offset"),
        ('"id"', '"version": 2, "id"', "version 2"),
        ('"frames"', '"frame"', '"frames" must be a list'),
        ('"d1"', '"\\ud800"', "not a line of JSON"),
        ('"d1"', "[" * 100_000, "not a line of JSON"),
        ('"CON", ', "", "for each token"),
    ],
    ids=range(9),
)
def test_a_bad_record_is_named_by_its_line(saved, old, new, cause):
    line = jsonl.dumps(FULL)
    with pytest.raises(InputError, match=f"input:2: .*{cause}"):
        list(formats.load(saved(f"{line}\n{line.replace(old, new)}\n")))


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        ([FIRST, SECOND], {"Omar", "pin"}),
        ([*FIRST, SECOND], {"Omar", "pin"}),
        ([FIRST, [[4, 3, 3, "Theme"]]], {"Omar", "pin"}),
        ([*FIRST, [4, 3, 3, "Theme"]], {"Omar", "pin"}),
        ([*FIRST, []], {"Omar"}),
        ([SECOND], {"pin"}),
        ([], set()),
    ],
)
def test_the_papers_lists_are_nested_or_flat(saved, roles, expected):
    (labelling,) = formats.load(saved(json.dumps({"sentences": SENTENCES, "predicted_srl": roles})))
    known = {("sang", "Agent", "Omar"), ("fell", "Theme", "pin")}
    assert triples(labelling) == {triple for triple in known if triple[2] in expected}


def test_the_key_picks_gold_or_predictions(saved):
    path = saved(json.dumps({"sentences": SENTENCES[:1], "srl": [FIRST], "predicted_srl": []}))
    assert not next(formats.load(path)).frames
    assert triples(next(formats.load(path, "srl"))) == {("sang", "Agent", "Omar")}
    with pytest.raises(InputError, match='no key "gold"; the keys are sentences, srl'):
        next(formats.load(path, "gold"))


@pytest.mark.parametrize(
    ("labeller", "split", "f1"),
    [("drs_elmo", "dev", 86.0), ("drs_elmo", "test", 86.7), ("drs_glove", "test", 82.2)],
)
def test_the_published_predictions_score_as_published(real, labeller, split, f1):
    path = real("SRL-DRS", f"srl/{labeller}.{split}.json")
    scores = score_labellings(zip(formats.load(path), formats.load(path, "srl"), strict=True))
    assert 100 * scores.roles.f1 == pytest.approx(f1, abs=0.05)


@pytest.mark.parametrize(
    "text",
    [GOAT_TSV, GOAT_TSV.replace("\t", " "), "\ufeff" + GOAT_TSV.strip().replace("\n", "\r\n")],
)
def test_the_tsv_gives_spans_and_heads(saved, text):
    (labelling,) = formats.load(saved(text))
    assert triples(labelling) == {("grazed", "Agent", "goat"), ("grazed", "Location", "New Ross")}
    assert phrases(labelling) == {("grazed", "The goat"), ("grazed", "in New Ross")}


def test_the_tsv_needs_no_role_columns(saved):
    (sentence,) = tsv.load(saved(tsv_sentence("Rain/2/CON fell/0/EPS")))
    assert [(row.word, row.head) for row in sentence.rows] == [("Rain", 1), ("fell", None)]
    assert tsv.frames(sentence) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("\tV\n", "\n", "0 role columns"), ("3\tgrazed", "7\tgrazed", "expected token 3")],
)
def test_a_bad_row_is_named(saved, old, new, cause):
    with pytest.raises(InputError, match=f"input:3: {cause}"):
        list(formats.load(saved(GOAT_TSV.replace(old, new))))


def test_a_file_in_no_format_names_the_formats(saved):
    with pytest.raises(InputError, match="input:2: expected one JSON object a line, or a row"):
        list(formats.load(saved("\n1;The;DEF\n")))


def test_both_layouts_of_layers_give_the_same_tokens(saved):
    (older,) = layers.load(saved(LAYERS))
    newer = re.sub(r"(?m)^(\S+)\t", r"\1\t\1\t", LAYERS)
    header = "\n# tok:gold\ttok:gold\tsym:gold\tsem:gold\tcat:gold\tsns:gold\trol:gold"
    (document,) = layers.load(saved(newer.replace("\n", f"{header}\n# raw sent = Omar sang#\n", 1)))
    assert document.tokens == older.tokens
    labelling = document.labelling()
    assert (labelling.id, labelling.text) == ("p01/d0001", "Omar sang#")
    assert labelling.tags["sense"] == ["n.02", "v.01", ""]
    assert labelling.tags["roles"] == ["", "Agent", ""]


def test_a_bad_line_of_layers_is_named(saved):
    with pytest.raises(InputError, match="input:3: this is not a line of layers"):
        list(layers.load(saved(LAYERS.replace("[Agent]", "Agent"))))


@pytest.mark.parametrize("text", [jsonl.dumps(FULL), PAPER, GOAT_TSV, LAYERS], ids=range(4))
def test_damaged_files_give_sound_documents_or_our_error(saved, text):
    generator = random.Random(0)
    junk = ["", "-1", "99", "null", "[]", "{}", '"x"', "1e999", "true", "\n", "*"]
    refused = 0
    for _ in range(300):
        parts = re.split(r"([\s,\[\]]+)", text)
        parts[generator.randrange(0, len(parts), 2)] = generator.choice(junk)
        path = saved("".join(parts))
        try:
            read = (
                [d.labelling() for d in layers.load(path)] if text == LAYERS else formats.load(path)
            )
            assert all(jsonl.from_dict(jsonl.to_dict(item)) == item for item in read)
        except InputError:
            refused += 1
    assert 0 < refused < 300
