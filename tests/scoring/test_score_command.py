import json
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_drs_roles.drs import loads
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.scoring import score

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
RIGHT = 'b1 REF x1\nb1 cat "n.01" x1\nb1 REF e1\nb1 run "v.01" e1\nb1 Theme e1 x1\n\n'
WRONG = RIGHT.replace("Theme", "Agent")
UNBOUND = RIGHT.replace("b1 REF x1\n", "")
SBN = "cat.n.01 run.v.01 Theme -1\n"


@pytest.fixture
def files(tmp_path):
    def write(*contents):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content, encoding="utf-8", newline="")
        return paths

    return write


@pytest.fixture
def scores(cli, files):
    def run(*contents, options=()):
        outcome = cli("score", *files(*contents), "--json", *options)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out), outcome.err

    return run


def counts(result):
    return result["matched"], result["predicted"], result["gold"]


def test_totals_and_breakdowns(scores):
    result, _ = scores(WRONG + RIGHT, RIGHT * 2, options=["--by", "document"])
    assert counts(result) == (5, 6, 6)
    assert result["precision"] == result["recall"] == result["f1"] == pytest.approx(5 / 6)
    assert counts(result["by_group"]["concepts"]) == (4, 4, 4)
    assert {role: counts(one) for role, one in result["by_role"].items()} == {
        "Theme": (1, 1, 2),
        "Agent": (0, 1, 0),
    }
    assert [counts(one) for one in result["by_document"]] == [(2, 3, 3), (3, 3, 3)]


@pytest.mark.parametrize("bad", [UNBOUND, "\n"])
def test_an_ill_formed_or_empty_prediction_keeps_its_place(scores, bad):
    result, _ = scores(RIGHT + bad + WRONG, RIGHT * 3, options=["--by", "document"])
    assert [counts(one) for one in result["by_document"]] == [(3, 3, 3), (0, 1, 3), (2, 3, 3)]
    assert result["ill_formed"] == 1


def test_ill_formed_gold_is_reported(scores):
    result, messages = scores(RIGHT * 2, RIGHT + UNBOUND)
    assert result["ill_formed_gold"] == 1
    assert "file1:7: gold document 2 is ill-formed" in messages


def test_sbn_has_a_mean_and_a_micro_average(scores):
    result, _ = scores(SBN + "cat.n.01 Theme +5\n", SBN + "cat.n.01\n")
    assert (result["f1"], result["ill_formed_rate"]) == (0.5, 0.5)
    assert counts(result) == (6, 6, 6)
    assert counts(result["micro"]) == (6, 6, 9)


def test_unequal_files_are_refused_and_the_old_output_stays(cli, files):
    predicted, gold, output = files(RIGHT * 2, RIGHT * 3, "old")
    outcome = cli("score", predicted, gold, "-o", output)
    assert outcome.status == 1
    assert "has 2 DRSs" in outcome.err and "has 3" in outcome.err
    assert output.read_text() == "old"


def test_empty_files_are_refused(cli, files):
    assert "no documents to score" in cli("score", *files("", "")).err


def with_ids(*numbers):
    return "".join(f"p00/d000{number},{'cat.n.01 ' * number}\n" for number in numbers)


def test_ids_pair_documents_and_strays_are_named(scores):
    result, messages = scores(with_ids(3, 1, 4), with_ids(1, 2, 3))
    assert (result["documents"], result["f1"]) == (2, 1)
    assert (result["without_prediction"], result["without_gold"]) == (["p00/d0002"], ["p00/d0004"])
    assert "no prediction (1): p00/d0002" in messages
    with pytest.raises(InputError, match="p00/d0002"):
        score(loads(with_ids(3, 1)), loads(with_ids(1, 2, 3)))


def test_a_baseline_in_another_order_is_compared_on_shared_documents(cli, files):
    predicted, baseline, gold = files(with_ids(3, 1, 2), with_ids(1, 3), with_ids(1, 2, 3))
    result = json.loads(cli("score", predicted, gold, "--baseline", baseline, "--json").out)
    assert result["documents"] == result["baseline"]["documents"] == 2


def test_runs_and_a_baseline(cli, files):
    first, second, baseline, gold = files(RIGHT * 20, WRONG * 20, WRONG * 20, RIGHT * 20)
    arguments = "score", first, second, gold, "--baseline", baseline
    result = json.loads(cli(*arguments, "--json").out)
    assert result["f1"] == pytest.approx(5 / 6)
    assert result["f1_std"] == pytest.approx(1 / 3 / 2**0.5)
    assert [result[key] for key in ("low", "difference", "high")] == pytest.approx([1 / 6] * 3)
    assert result["p_value"] < 0.001
    text = " ".join(cli(*arguments).out.split())
    assert "predicted 2 83.33 23.57" in text and "F1 +16.67 +16.67 +16.67 < 0.0001" in text


def test_several_files_are_said_to_be_runs(cli, files):
    paths = files(RIGHT, WRONG, RIGHT)
    assert "drs-roles table" in cli("score", *paths).out
    assert "drs-roles table" in cli("score", *paths, "--json").err
    assert "table" not in "".join(cli("score", *paths[1:])[1:])


def test_each_output_names_its_mode(cli, files, scores):
    sides = "automobile.n.01\n", "car.n.01\n"
    for options, mode, f1 in ([], "evaluator", 2 / 3), (["--strict"], "strict", 1):
        result, _ = scores(*sides, options=options)
        assert (result["mode"], result["f1"]) == (mode, pytest.approx(f1))
        for format in "text", "markdown", "csv", "latex":
            assert mode in cli("score", *files(*sides), *options, "--format", format).out
    result, messages = scores(RIGHT, RIGHT, options=["--strict"])
    assert result["mode"] == "Counter" and "only the scores of SBN" in messages


def test_the_losses_of_several_runs_add_up_to_their_gap(scores):
    options = ["--by", "loss", "--by", "document"]
    result, _ = scores(WRONG + UNBOUND, RIGHT + WRONG, RIGHT * 2, options=options)
    assert sum(result["by_loss"].values()) == pytest.approx(1 - result["f1"])
    first = result["runs"][0]
    assert first["ill_formed_loss"] == {"unbound referent": pytest.approx(0.4)}
    assert [one["by_loss"]["roles"] for one in first["by_document"]] == pytest.approx([0.2, 0])


def test_the_output_file_chooses_the_format(cli, files, tmp_path):
    cli("score", *files(WRONG, RIGHT), "--by", "role", "-o", tmp_path / "scores.tex")
    assert r"Theme & 0 & 0 & 1 & 0.00 & 0.00 & 0.00 \\" in (tmp_path / "scores.tex").read_text()


def test_an_unproved_document_is_reported_with_its_bounds(scores):
    chain, star = (
        "cat.n.01 " + " ".join(f"cat.n.01 Theme -{step(i)}" for i in range(1, 130))
        for step in (lambda i: 1, lambda i: i)
    )
    result, messages = scores(chain, star, options=["--budget", "0", "--by", "document"])
    assert result["unproved"] == 1
    assert result["f1"] < result["f1_upper_bound"]
    assert result["matched"] < result["by_document"][0]["upper_bound"]
    assert "not proved optimal" in messages


def test_line_ends_and_a_byte_order_mark_change_nothing(scores):
    saved = "\ufeff" + (WRONG + RIGHT).rstrip().replace("\n", "\r\n").replace(" ", "\t")
    assert counts(scores(saved, RIGHT * 2)[0]) == (5, 6, 6)


@pytest.mark.parametrize("suffix", ["clf", "sbn"])
def test_plain_scoring_imports_nothing_heavy(suffix):
    command = "-X", "importtime", "-m", "spacy_drs_roles", "score"
    paths = EXAMPLE / f"parsed.{suffix}", EXAMPLE / f"gold.{suffix}"
    run = subprocess.run([sys.executable, *command, *paths], capture_output=True, text=True)
    assert run.returncode == 0
    modules = {line.split()[-1] for line in run.stderr.splitlines()}
    assert "spacy_drs_roles.scoring" in modules
    assert not modules & {"spacy", "torch", "numpy", "highspy", "typer", "dataclasses"}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_plain_arguments_give_what_the_full_parser_gives(cli, files, options):
    arguments = ["score", *files("owl.n.01\n", "owl.n.01 Theme +1\n"), *options]
    command = sys.executable, "-m", "spacy_drs_roles", *arguments
    run = subprocess.run(command, capture_output=True, text=True)
    assert "ill-formed" in run.stderr
    assert (run.returncode, run.stdout, run.stderr) == cli(*arguments)
