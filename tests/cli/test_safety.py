"""No command writes over one of its inputs, or one output over another."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_drs_roles.files import files_in

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
PROGRAM = f"{sys.executable} -m spacy_drs_roles"


@pytest.fixture(autouse=True)
def folder(cli, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    assert cli("convert", "gold.clf", "-o", "roles.jsonl").status == 0
    Path("link").symlink_to("gold.sbn")
    Path("hard").hardlink_to("gold.sbn")
    Path("here").symlink_to(".")
    Path("release/p00/d0000").mkdir(parents=True)
    Path("release/p00/d0000/en.drs.sbn").write_text("cat.n.01 % Cats [0-4]\n")
    Path("calibration.json").write_text("{}")


def contents():
    return {path: path.read_bytes() for path in files_in(".")}


@pytest.mark.parametrize(
    "line",
    [
        "score parsed.sbn gold.sbn -o gold.sbn",
        "score parsed.sbn gold.sbn --json -o parsed.sbn",
        "score parsed.sbn gold.sbn -o link",
        "score parsed.sbn link -o gold.sbn",
        "score parsed.sbn gold.sbn -o hard",
        "score parsed.sbn gold.sbn -o here/release/../gold.sbn",
        "score gold.sbn gold.sbn --baseline parsed.sbn -o parsed.sbn",
        "validate release -o release/p00/d0000/en.drs.sbn",
        "calibrate parsed.sbn gold.sbn --srl roles.jsonl -o gold.sbn",
        "convert gold.clf -o gold.clf",
        "repair parsed.sbn -o parsed.sbn",
        "table ours=parsed.sbn --gold gold.sbn -o parsed.sbn",
        "table ours=parsed.sbn --gold test=gold.sbn -o link",
        "export roles.jsonl -o roles.jsonl",
        "compare roles.jsonl roles.jsonl -o roles.jsonl",
        "score-roles roles.jsonl roles.jsonl -o roles.jsonl",
        "label texts.txt -o texts.txt",
        "merge parsed.sbn --text texts.txt -o texts.txt",
        "merge parsed.sbn --srl roles.jsonl -o roles.jsonl",
        "merge parsed.sbn --srl roles.jsonl --log parsed.sbn",
        "merge parsed.sbn --srl roles.jsonl --calibration calibration.json -o calibration.json",
        "report parsed.sbn --srl roles.jsonl -o parsed.sbn",
    ],
)
def test_an_output_may_not_name_an_input(cli, line):
    before = contents()
    outcome = cli(*line.split())
    assert (outcome.status, contents()) == (1, before)
    assert "one of the command's inputs" in outcome.err


@pytest.mark.parametrize(
    "outputs", ["-o new --log new", "-o new --log here/new", "--log -", "--log /dev/stdout"]
)
def test_two_outputs_may_not_share_a_file(cli, outputs):
    outcome = cli("merge", "parsed.sbn", "--srl", "roles.jsonl", *outputs.split())
    assert "a file of its own" in outcome.err
    assert not Path("new").exists()


def test_a_page_may_not_replace_one_of_its_tables(cli):
    report = ("report", "parsed.sbn", "--srl", "roles.jsonl", "--tables", "tables", "-o")
    assert cli(*report, "page.html").status == 0
    assert "a file of its own" in cli(*report, min(Path("tables").iterdir())).err


def test_merge_may_replace_its_own_drss(cli):
    merged = cli("merge", "parsed.sbn", "--srl", "roles.jsonl").out
    assert merged != Path("parsed.sbn").read_text()
    assert cli("merge", "parsed.sbn", "--srl", "roles.jsonl", "-o", "here/parsed.sbn").status == 0
    assert Path("parsed.sbn").read_text() == merged


def test_a_release_s_folder_is_merged_into_a_new_one_but_not_over_its_texts(cli):
    Path("release/p00/d0000/en.raw").write_text("Cats")
    shutil.copytree("release", "gold")
    Path("cats.jsonl").write_text('{"text": "Cats", "tokens": ["Cats"], "frames": []}')
    merge = ("merge", "release", "--text", "gold", "--srl", "cats.jsonl", "-o")
    assert cli(*merge, "new/").status == cli(*merge, "release").status == 0
    assert Path("new/p00/d0000/en.drs.sbn").exists()
    assert "one of the command's inputs" in cli(*merge, "gold").err


def test_an_old_output_in_an_input_folder_is_replaced(cli):
    Path("release/problems").write_text("old")
    assert cli("validate", "release", "-o", "release/problems").status == 0
    assert Path("release/problems").read_text() == ""


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("-o new/", "names a folder"),
        ("--output=./new/", "names a folder"),
        ("-o release", "names a folder"),
        ("-o texts.txt", "read-only"),
        ("-o loop", "symbolic links"),
    ],
)
def test_what_cannot_be_a_new_file_is_refused(cli, output, cause):
    Path("texts.txt").chmod(0o444)
    Path("loop").symlink_to("loop")
    assert cause in cli("export", "roles.jsonl", *output.split()).err
    assert not Path("new").exists()
    assert Path("texts.txt").read_text() == (EXAMPLE / "texts.txt").read_text()


def test_the_shell_s_redirections_are_respected(cli):
    export = f"{PROGRAM} export roles.jsonl"
    script = f"""
        echo first > all
        {export} -o /dev/stdout >> all
        {export} -o /dev/fd/3 3>> all
        {export} >> roles.jsonl
        {PROGRAM} score parsed.sbn gold.sbn >> gold.sbn
        {PROGRAM} export - -o roles.jsonl < roles.jsonl
    """
    once = cli("export", "roles.jsonl").out
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert Path("all").read_text() == "first\n" + 2 * once
    assert done.stderr.count("one of the command's inputs") == 3
    assert cli("export", "roles.jsonl").out == once


def test_folders_are_read_through_links_and_without_hidden_parts():
    Path("texts/.ipynb_checkpoints").mkdir(parents=True)
    for name in "b.txt", ".hidden.txt", ".ipynb_checkpoints/b.txt":
        Path("texts", name).touch()
    Path("texts/a").symlink_to("../release")
    Path("release/back").symlink_to("../texts")
    assert [os.path.relpath(path, "texts") for path in files_in("texts")] == [
        "a/p00/d0000/en.drs.sbn",
        "b.txt",
    ]
