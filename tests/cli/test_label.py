import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
TEXT = "He jumped into the train."


def records(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_a_line_of_json_for_each_line_of_text(cli, tmp_path):
    (tmp_path / "texts").write_text(f"{TEXT}\n\nHi\n")
    outcome = cli("label", tmp_path / "texts")
    first, empty, last = records(outcome)
    assert (first["text"], empty["frames"], last["text"]) == (TEXT, [], "Hi")
    (frame,) = first["frames"]
    expected = {"role": "Destination", "head": 4, "start": 2, "end": 5}
    expected |= {"start_char": 10, "end_char": 24}
    assert frame["predicate"] == 1 and frame["arguments"][1].items() >= expected.items()
    assert "3 documents" in outcome.err


@pytest.mark.parametrize("saved", ["\ufeff{}\r\n", "{}", "{}\n\n \n"])
def test_a_file_as_people_save_it(cli, tmp_path, saved):
    (tmp_path / "clean").write_text(f"{TEXT}\n")
    (tmp_path / "saved").write_bytes(saved.format(TEXT).encode())
    assert records(cli("label", tmp_path / "saved")) == records(cli("label", tmp_path / "clean"))


def test_each_text_file_of_a_folder_is_a_document(cli, tmp_path):
    (tmp_path / "b.txt").write_text("He jumped\ninto the train.\n")
    (tmp_path / "a.txt").write_text("Storm\n\nIt rained.\n")
    (tmp_path / "photo.jpg").write_bytes(b"\xff")
    outcome = cli("label", tmp_path)
    a, b = records(outcome)
    assert (a["id"], b["id"]) == ("a.txt", "b.txt")
    assert [one["role"] for one in b["frames"][0]["arguments"]] == ["Theme", "Destination"]
    assert "Skipping 1" in outcome.err


def test_bad_input_names_its_line_and_leaves_the_output_whole(cli, tmp_path):
    (tmp_path / "texts").write_bytes(b"Fine.\nCaf\xe9.\n")
    (tmp_path / "out").write_text("old")
    outcome = cli("label", tmp_path / "texts", "-o", tmp_path / "out")
    assert outcome.status == 1 and "texts:2: this is not UTF-8" in outcome.err
    assert (tmp_path / "out").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "texts"]


def test_an_unknown_model_is_named(cli):
    outcome = cli("label", EXAMPLE / "texts.txt", "-m", "no_such_pipeline")
    assert outcome.status == 1 and "no_such_pipeline is not" in outcome.err


def test_label_then_merge_equals_merge(cli, tmp_path):
    cli("label", EXAMPLE / "texts.txt", "-o", tmp_path / "roles.jsonl")
    merge = ("merge", EXAMPLE / "parsed.clf", "--text", EXAMPLE / "texts.txt")
    direct = cli(*merge).out
    assert cli(*merge, "--srl", tmp_path / "roles.jsonl").out == direct
    assert direct != (EXAMPLE / "parsed.clf").read_text()


def test_standard_input_two_processes_and_a_closed_pipe(tmp_path):
    (tmp_path / "texts").write_text(f"{TEXT}\n" * 3000)
    command = [sys.executable, "-m", "spacy_drs_roles", "label", "-", "--n-process", "2"]
    with (
        open(tmp_path / "texts") as texts,
        subprocess.Popen(
            command, stdin=texts, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as run,
    ):
        assert json.loads(run.stdout.readline())["text"] == TEXT
        run.stdout.close()
        assert run.stderr.read() == b"Language: English (from the texts).\n"


def test_two_processes_give_the_same_output_and_the_same_errors(cli, tmp_path):
    lines = "".join(f"Ida sold {number} boats.\n" for number in range(700)).encode()
    (tmp_path / "texts").write_bytes(lines)
    assert cli("label", tmp_path / "texts", "--n-process", 2) == cli("label", tmp_path / "texts")
    (tmp_path / "texts").write_bytes(lines + b"\xff")
    outcome = cli("label", tmp_path / "texts", "--n-process", 2)
    assert outcome.status == 1 and "texts:701" in outcome.err


def test_a_file_name_that_is_not_utf_8_and_a_loop_of_links(cli, tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text(TEXT)
    (tmp_path / "again").symlink_to(".")
    (tmp_path / "loop").symlink_to("loop")
    assert [record["id"] for record in records(cli("label", tmp_path))] == [r"caf\xe9.txt"]
    assert "symbolic links" in cli("label", tmp_path / "loop").err


def test_sigterm_leaves_no_worker_and_no_file(tmp_path):
    command = [sys.executable, "-m", "spacy_drs_roles", "label", "-", "--n-process", "2", "-o"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, tmp_path / "out"], **pipes) as run:
        run.stdin.write(f"{TEXT}\n".encode() * 4000)
        run.stdin.flush()
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            assert run.poll() is None
            time.sleep(0.1)
        run.terminate()
        # The workers share this pipe, so it ends when the last of them does.
        assert b"Traceback" not in run.stderr.read()
    assert (run.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])
