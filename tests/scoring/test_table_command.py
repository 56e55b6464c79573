import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest

RIGHT, WRONG, BROKEN = (f"cat.n.01 run.v.01 {role}\n" for role in ("Theme -1", "Agent -1", "Of +3"))
NAMES = [
    "a&b_c%#$~^\\{}",
    "[x]*|<i>",
    '=1+1 "q", --',
    "α é ß ą 模型 😀 ±",
    "lr=0.1: big",
    "@SUM(1)",
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "gold": RIGHT * 20,
        "run1": RIGHT * 20,
        "run2": RIGHT * 10 + WRONG * 10,
        "old": WRONG * 19 + BROKEN,
        "short": RIGHT * 2,
    }.items():
        Path(f"{name}.sbn").write_text(text)


@pytest.fixture
def table(cli):
    def run(*arguments):
        outcome = cli("table", *arguments)
        assert outcome.status == 0, outcome.err
        return outcome.out

    return run


def test_systems_runs_and_corrected_tests(cli, table):
    systems = "old=old.sbn", "new=run1.sbn", "new=run2.sbn", "half=run2.sbn", "--gold", "gold.sbn"
    result = json.loads(table(*systems, "--json"))
    old, new, _ = result["systems"]
    assert (old["f1"], old["ill_formed_rate"]) == pytest.approx((19 / 24, 0.05))
    assert (new["f1"], new["f1_std"]) == pytest.approx((23 / 24, 1 / 12 / 2**0.5))
    pairs = [(test["system"], test["against"]) for test in result["tests"]]
    assert pairs == [("new", "old"), ("half", "old"), ("half", "new")]
    alone = cli("score", "run1.sbn", "run2.sbn", "gold.sbn", "--baseline", "old.sbn", "--json")
    first = result["tests"][0]
    assert all(first[key] == json.loads(alone.out)[key] for key in ("low", "high", "p_value"))
    assert first["corrected_p_value"] == pytest.approx(3 * first["p_value"])
    text = " ".join(table(*systems).split())
    assert "F1 (evaluator)" in text and "new 95.83 ± 5.89 0.0 2" in text and "< 0.0003" in text
    tests = json.loads(table(*systems, "--json", "--baseline", "new"))["tests"]
    assert [(test["system"], test["against"]) for test in tests] == [
        ("old", "new"),
        ("half", "new"),
    ]


def test_a_pattern_names_several_runs_and_a_bare_file_itself(table):
    result = json.loads(table("new=run*.sbn", "old.sbn", "--gold", "gold.sbn", "--json"))
    assert [(one["system"], one["documents"]) for one in result["systems"]] == [
        ("new", 40),
        ("old.sbn", 20),
    ]


def test_several_test_sets_as_one_table_of_data(table):
    systems = "a:dev=old.sbn", "b:dev=run1.sbn", "a:short=short.sbn"
    options = "--gold", "dev=gold.sbn", "--gold", "short.sbn", "--strict", "--by", "loss"
    rows = list(csv.DictReader(io.StringIO(table(*systems, *options, "--format", "csv"))))
    assert [(row["system"], row["test set"], row["F1"], row["difference"]) for row in rows] == [
        ("a", "dev", "79.17", ""),
        ("b", "dev", "100.00", ""),
        ("a", "short", "100.00", ""),
        ("b", "dev", "", "20.83"),
    ]
    assert (rows[0]["mode"], rows[0]["lost to roles"]) == ("strict", "15.83")
    assert "| b | 100.00 | 0.0 | 1 |  |  |  |" in table(*systems, *options, "--format", "markdown")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("a=lost.sbn --gold gold.sbn", "lost.sbn: there is no such file"),
        ("a=short.sbn --gold gold.sbn", "short.sbn has 2 DRSs"),
        ("a=old.sbn --gold gold.sbn --gold short.sbn", "NAME:SET=FILE"),
        ("a:gold=old.sbn --gold gold.sbn --gold short.sbn", "for the test set 'short'"),
        ("a=old.sbn --gold x=gold.sbn --gold x=short.sbn", "two test sets are called 'x'"),
        ("a=old.sbn --gold gold.sbn --baseline b", "none of the systems: a"),
        ("a=old.sbn --gold gold.sbn -o old.sbn", "one of the command's inputs"),
        ("a=old.sbn --gold dev=gold.sbn -o gold.sbn", "one of the command's inputs"),
    ],
)
def test_mistakes_are_named_and_lose_nothing(cli, arguments, message):
    before = {path: path.read_text() for path in Path().iterdir()}
    outcome = cli("table", *arguments.split())
    assert outcome.status == 1 and message in outcome.err
    assert before == {path: path.read_text() for path in Path().iterdir()}


def test_names_stay_text_in_a_spreadsheet(table):
    output = table(*(f"{name}=old.sbn" for name in NAMES), "--gold", "gold.sbn", "--format", "csv")
    names = [row["system"] for row in csv.DictReader(io.StringIO(output))][: len(NAMES)]
    assert names == ["'" + name if name[0] in "=@" else name for name in NAMES]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_whatever_the_names(table):
    systems = (f"{name}=old.sbn" for name in NAMES)
    table(*systems, "--gold", "dev_1%=gold.sbn", "--by", "loss", "-o", "table.tex")
    Path("paper.tex").write_text(
        r"\documentclass{article}\begin{document}\input{table}\end{document}"
    )
    command = "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
