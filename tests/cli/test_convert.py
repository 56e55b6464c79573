import json
import subprocess
import sys
from pathlib import Path

import pytest
from srl_samples import GOAT_TSV, layer_document, triples

from spacy_drs_roles.srl import jsonl

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
HEN = "hen.n.01 peck.v.01 Agent -1"
GOAT = "goat.n.01 bleat.v.02 Agent -1"
LAYERS = layer_document("p01/d0001", "Hens/CON/hen.n.01 peck/ENS/peck.v.01/Agent")
LAYERS += layer_document("p01/d0002", "Goats/CON/goat.n.01 bleat/ENS/bleat.v.02/Agent")


def documents(outcome):
    return [jsonl.from_dict(json.loads(line)) for line in outcome.out.splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("layers.conll").write_text(LAYERS)


def test_both_notations_give_the_same_frames(cli):
    outcome = cli("convert", EXAMPLE / "gold.clf", "--method", "drs")
    from_clauses = documents(outcome)
    assert [item.text for item in from_clauses] == (EXAMPLE / "texts.txt").read_text().splitlines()
    assert triples(from_clauses[0]) == {
        ("jumped", "Theme", "He"),
        ("jumped", "Destination", "train"),
    }
    assert documents(cli("convert", EXAMPLE / "gold.sbn")) == from_clauses
    assert "8 documents converted" in outcome.err


def test_a_spacy_file_holds_the_same_frames(cli, tmp_path):
    from spacy_drs_roles.pipeline.docs.docbin import read_docbin

    assert cli("convert", EXAMPLE / "gold.clf", "-o", tmp_path / "out.spacy").status == 0
    expected = documents(cli("convert", EXAMPLE / "gold.clf"))
    assert list(map(triples, read_docbin(tmp_path / "out.spacy"))) == list(map(triples, expected))


@pytest.mark.parametrize("text", [GOAT_TSV, (EXAMPLE / "gold.clf").read_text()], ids=["tsv", "clf"])
def test_standard_input_is_read_like_a_file(cli, tmp_path, text):
    (tmp_path / "input").write_text(text)
    command = [sys.executable, "-m", "spacy_drs_roles", "convert", "-"]
    piped = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    assert piped.stdout == cli("convert", tmp_path / "input").out != ""


@pytest.mark.parametrize("ids", [None, "bare.path", "ids.txt"])
def test_bare_sbn_finds_its_layers_in_any_order(cli, folder, ids):
    Path("bare.0").write_text(f"{GOAT}\n{HEN}\n")
    if ids:
        Path(ids).write_text("p01/d0002\np01/d0001\n")
    options = ["--ids", ids] if ids == "ids.txt" else []
    outcome = cli("convert", "bare.0", "--layers", "layers.conll", *options)
    assert [item.text for item in documents(outcome)] == ["Goats bleat", "Hens peck"]


@pytest.mark.parametrize("texts", ["bare.1", "texts.txt"])
def test_bare_sbn_is_anchored_in_a_file_of_texts(cli, folder, texts):
    Path("bare.0").write_text(f"{GOAT}\n{HEN}\n")
    Path(texts).write_text("Goats bleat.\nA hen pecked.\n")
    outcome = cli("convert", "bare.0", *(["--text", texts] if texts == "texts.txt" else []))
    expected = [{("bleat", "Agent", "Goats")}, {("pecked", "Agent", "hen")}]
    assert list(map(triples, documents(outcome))) == expected


def test_another_text_is_skipped_and_not_guessed_at(cli, folder):
    Path("in.tsv").write_text(f"Goats bleat.\t{GOAT}\nOwls hoot.\t{HEN}\n")
    outcome = cli("convert", "in.tsv")
    assert [item.text for item in documents(outcome)] == ["Goats bleat."]
    assert "in.tsv:2: its concepts are not those of its text, read as English" in outcome.err


def test_unequal_numbers_of_ids_are_refused(cli, folder):
    Path("bare.0").write_text(f"{GOAT}\n{HEN}\n")
    Path("bare.path").write_text("p01/d0002\n")
    outcome = cli("convert", "bare.0", "--layers", "layers.conll")
    assert outcome.status == 1
    assert "1 ids for 2 DRSs" in outcome.err


def test_a_bad_document_is_skipped_unless_strict(cli, folder):
    Path("in.sbn").write_text(f"p01/d0001,{HEN}\np01/d0002,{GOAT} Theme\np01/d0009,{GOAT}\n")
    arguments = ("convert", "in.sbn", "--layers", "layers.conll", "-o", "out.jsonl")
    outcome = cli(*arguments)
    assert outcome.status == 0
    assert "in.sbn:2: Theme has no argument" in outcome.err
    assert "in.sbn:3: no document of layers.conll has the id p01/d0009" in outcome.err
    assert "1 documents converted, 1 roles, 2 skipped" in outcome.err
    Path("out.jsonl").write_text("old")
    assert cli(*arguments, "--strict").status == 1
    assert Path("out.jsonl").read_text() == "old"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEN}\n{GOAT}\n", "give --text, or its layer file with --layers"),
        ('b1 REF x1\nb1 hen "n.01" x1\n', "have no anchors"),
        ("\n", "there is no DRS here"),
        ("Hens peck.\n", "input:1: "),
    ],
)
def test_unusable_input_leaves_no_file(cli, folder, text, cause):
    Path("input").write_text(text)
    outcome = cli("convert", "input", "-o", "out.jsonl")
    assert outcome.status == 1
    assert cause in outcome.err
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize("method", ["drs", "ccg"])
def test_a_release_converts(cli, real, method):
    converted = documents(cli("convert", real("ud-boxer", "data/test_cases"), "--method", method))
    assert len(converted) == 7
    assert all(item.id and item.frames for item in converted)


@pytest.mark.parametrize(("path", "count"), [("2.2.0/gold/train", 4597), ("4.0.0/gold/test", 1048)])
def test_plain_conversion_drops_nothing(cli, real, path, count):
    outcome = cli("convert", real("DRS_parsing", f"data/pmb-{path}.txt"), "--strict")
    assert (outcome.status, outcome.out.count("\n")) == (0, count)
