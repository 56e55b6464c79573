import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"


def test_the_example_is_well_formed(cli):
    status, out, err = cli("validate", *EXAMPLE.glob("*.clf"), *EXAMPLE.glob("*.sbn"))
    assert (status, out) == (0, "")
    assert err.count("8 DRSs, 0 ill-formed") == 4


def test_a_problem_names_its_document_line_and_cause(cli, tmp_path):
    path = tmp_path / "parsed.sbn"
    path.write_text("p01/d0001,owl.n.01\np01/d0002,fly.v.01 Agent -1\n")
    status, out, _ = cli("validate", path)
    assert status == 1
    assert out == f"{path}:2: document 2 (p01/d0002): 'Agent -1' points outside the DRS\n"
    assert cli("validate", path, "-o", tmp_path / "problems").status == 1
    assert (tmp_path / "problems").read_text() == out


def test_the_release_can_be_chosen(cli):
    status, out, _ = cli("validate", EXAMPLE / "gold.clf", "--release", "2.2.0")
    assert status == 1
    assert "PRESUPPOSITION is no role, operator or relation of PMB 2.2.0" in out


def test_an_empty_file_is_not_called_valid(cli, tmp_path):
    (tmp_path / "empty").touch()
    status, _, err = cli("validate", tmp_path / "empty")
    assert status == 1 and "no DRS" in err


def test_standard_input_is_read_without_heavy_imports():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "spacy_drs_roles", "validate", "-"],
        input=(EXAMPLE / "parsed.sbn").read_text(),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0 and "8 DRSs" in run.stderr
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert not imported & {"spacy", "torch", "numpy"}
