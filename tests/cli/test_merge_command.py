import json
import subprocess
import sys
from dataclasses import replace

import pytest
from merge_builder import TRUSTING, labelled

from spacy_drs_roles.merge import Calibration
from spacy_drs_roles.srl import jsonl

PAIRS = [("fox", "barn"), ("otter", "river"), ("goat", "shed"), ("wasp", "jar"), ("crab", "bucket")]
TEXTS = [f"The {animal} ran into the {place}" for animal, place in PAIRS]
PARSED = [f"{a}.n.01 run.v.01 Theme -1 Location +1 {place}.n.01" for a, place in PAIRS]
RIGHT = [drs.replace("Location", "Destination") for drs in PARSED]
ROLES = [labelled(text, "Theme 2 1", "Destination 2 5") for text in TEXTS]
IDS = [f"p01/d000{number}" for number in range(len(PAIRS))]


def lines(items):
    return "".join(f"{item}\n" for item in items)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Work in a folder with good inputs, and give a function that overwrites one."""

    def save(name, items):
        items = [jsonl.dumps(i).strip() for i in items] if name.endswith(".jsonl") else items
        (tmp_path / name).write_text(lines(items))

    monkeypatch.chdir(tmp_path)
    save("parsed.sbn", PARSED)
    save("gold.sbn", RIGHT)
    save("texts.txt", TEXTS)
    save("roles.jsonl", ROLES)
    TRUSTING.save("trusting.json")
    return save


@pytest.fixture
def merge(cli, write):
    settings = "--srl", "roles.jsonl", "--calibration", "trusting.json"
    return lambda *more: cli("merge", "parsed.sbn", *settings, *more)


def test_the_result_the_count_and_the_log(merge, write, tmp_path):
    broken = "fox.n.01 run.v.01 Theme -7 barn.n.01"
    write("parsed.sbn", [broken, *PARSED[1:]])
    status, out, err = merge("--text", "texts.txt", "--log", "edits.jsonl", "--edits", "roles")
    assert (status, out) == (0, lines([broken, *RIGHT[1:]]))
    assert "5 documents: 4 edits in 4 documents (4 relabel)" in err
    assert "Left 1 ill-formed" in err
    first = json.loads((tmp_path / "edits.jsonl").read_text().splitlines()[0])
    assert (first["document"], first["after"]) == (2, [["Destination", "x1", "x2"]])


def test_the_count_and_the_log_give_each_kind_apart(merge, write, tmp_path):
    write(
        "parsed.sbn",
        [PARSED[0] + " Agent", PARSED[1].replace("river.n.01", "river.n.09"), *RIGHT[2:]],
    )
    status, out, err = merge("--text", "texts.txt", "--log", "edits.jsonl")
    assert (status, out) == (0, lines(RIGHT))
    assert "(1 repair, 1 sense, 2 relabel).\nRepaired 1 ill-formed DRS." in err
    records = map(json.loads, (tmp_path / "edits.jsonl").read_text().splitlines())
    assert [record["kind"] for record in records] == ["repair", "relabel", "sense", "relabel"]


def test_roles_in_another_order_pair_by_their_words(merge, write):
    write("roles.jsonl", ROLES[::-1])
    assert merge("--text", "texts.txt").out == lines(RIGHT)
    status, _, err = merge()
    assert status == 1
    assert "--text lets their words pair them" in err


def test_ids_pair_and_those_without_a_partner_are_reported(merge, write):
    write("parsed.sbn", map("{},{}".format, IDS, PARSED))
    write("roles.jsonl", [replace(r, id=i) for r, i in zip(ROLES, IDS, strict=True)][:0:-1])
    status, out, err = merge()
    assert (status, out) == (0, lines(map("{},{}".format, IDS, [PARSED[0], *RIGHT[1:]])))
    assert f"(1): {IDS[0]}" in err


def test_texts_come_from_the_file_or_from_gold_drss(merge, write):
    write("roles.jsonl", ROLES[::-1])
    write("gold.sbn", map("{}\t{}".format, TEXTS, RIGHT))
    assert merge("--text", "gold.sbn").out == lines(RIGHT)
    write("parsed.sbn", map("{}\t{}".format, TEXTS, PARSED))
    assert merge().out == lines(map("{}\t{}".format, TEXTS, RIGHT))


def test_files_from_windows_come_back_as_they_came_and_in_place(merge, tmp_path):
    def from_windows(items):
        return ("\ufeff" + "\r\n".join(items)).encode()

    (tmp_path / "parsed.sbn").write_bytes(from_windows(PARSED))
    (tmp_path / "texts.txt").write_bytes(from_windows([*TEXTS, "", ""]))
    assert merge("--text", "texts.txt", "-o", "parsed.sbn").status == 0
    assert (tmp_path / "parsed.sbn").read_bytes() == from_windows(RIGHT)


@pytest.mark.parametrize(
    ("name", "items", "message"),
    [
        ("texts.txt", TEXTS[:3], "parsed.sbn has 5 DRSs, but texts.txt has 3 texts"),
        ("texts.txt", TEXTS * 2, "parsed.sbn has 5 DRSs, but texts.txt has 10 texts"),
        ("texts.txt", TEXTS[1:] + TEXTS[:1], "texts.txt: these texts do not belong to the DRSs"),
        ("roles.jsonl", ROLES[:4], "roles.jsonl: no document has the words of text 5"),
        ("parsed.sbn", ["Dear reader,"], "parsed.sbn:1: "),
    ],
)
def test_bad_input_is_named_and_the_old_output_stays(merge, write, tmp_path, name, items, message):
    write(name, items)
    write("out.sbn", ["old"])
    status, _, err = merge("--text", "texts.txt", "-o", "out.sbn")
    assert (status, (tmp_path / "out.sbn").read_text()) == (1, "old\n")
    assert message in err


def test_a_shift_late_in_a_long_file_is_found_but_bad_parses_are_no_shift(merge, write):
    write("roles.jsonl", ROLES * 40)
    write("parsed.sbn", PARSED * 40)
    write("texts.txt", TEXTS * 30 + (TEXTS[1:] + TEXTS[:1]) * 10)
    assert "Text 151 is" in merge("--text", "texts.txt").err
    write("texts.txt", TEXTS * 40)
    write("parsed.sbn", [*PARSED[:4], "moon.n.01 glow.v.01 Theme -1"] * 40)
    assert merge("--text", "texts.txt").status == 0


def test_options_that_cannot_work_are_refused(cli, merge):
    assert "with --text" in cli("merge", "parsed.sbn").err
    assert "not both" in merge("-m", "model").err
    assert "only one" in cli("merge", "-", "--text", "-").err
    assert "'Agnet' is no role" in merge("--never-insert", "Agnet").err


def test_standard_input(write):
    def run(text):
        options = ["--text", "texts.txt", "--srl", "roles.jsonl", "--policy", "paper"]
        command = [sys.executable, "-m", "spacy_drs_roles", "merge", "-", *options]
        return subprocess.run(command, input=text, capture_output=True, text=True)

    assert run(lines(PARSED)).stdout == lines(RIGHT)
    assert run("Dear reader,\n").stderr.startswith("error: -:1: ")


def test_calibrate_writes_a_file_that_merge_takes(cli, write):
    for name, items in (("parsed.sbn", PARSED), ("gold.sbn", PARSED), ("roles.jsonl", ROLES)):
        write(name, items * 20)
    status, _, err = cli("calibrate", "parsed.sbn", "gold.sbn", "--srl", "roles.jsonl", "-o", "c")
    assert status == 0
    assert "cross-validated in 5 folds: +0.00" in err
    assert Calibration.load("c").weights
    merged = cli("merge", "parsed.sbn", "--srl", "roles.jsonl", "--calibration", "c")
    assert merged.out == lines(PARSED * 20)


def test_calibrate_refuses_what_it_cannot_learn_from(cli, write):
    arguments = "calibrate", "parsed.sbn", "gold.sbn", "--text", "texts.txt", "--srl", "roles.jsonl"
    write("gold.sbn", RIGHT[:2])
    assert "5 DRSs, but gold.sbn has 2" in cli(*arguments).err
    write("gold.sbn", RIGHT[1:] + RIGHT[:1])
    assert "do not belong to the DRSs of gold.sbn" in cli(*arguments).err
    write("gold.sbn", RIGHT)
    write("roles.jsonl", [labelled(text, "Theme 2 1", score=None) for text in TEXTS])
    assert "no roles with probabilities" in cli(*arguments).err


def test_one_drs_without_its_text_does_not_stop_the_others(merge, write):
    def block(text, drs):
        first, _, last = drs.partition(" run")
        concepts = f"{first}\nrun{last}".replace("+1 ", "+1\n").splitlines()
        concepts[0] += f" % {text} [0-{len(text)}]" if text else ""
        return lines(concepts)

    write("parsed.sbn", map(block, ["", *TEXTS[1:]], PARSED))
    status, out, err = merge()
    assert (status, out.count("Destination")) == (0, 4)
    assert "left unchanged (1): line 1" in err
