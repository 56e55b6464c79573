import csv
import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
HOSTILE = "=1+1 </script><script>document.title='run'</script> <!-- 50% & $x_1^{2}$ \\input #"
# For each text of the example, its verb and the labeller's roles. Two of them are wrong.
ROLES = [
    ("jumped", {"Theme": "He", "Destination": "train"}),
    ("heard", {"Stimulus": "whistle"}),
    ("gave", {}),
    ("eat", {"Agent": "goat", "Theme": "cabbage"}),
    ("cut", {}),
    ("rusty", {}),
    ("sleeping", {"Goal": "barn"}),
    ("bought", {"Agent": "Ines"}),
]


def write_roles(path, texts, roles):
    labellings = []
    for text, (verb, arguments) in zip(texts, roles, strict=True):
        labelling = from_words(re.findall(r"n't|\w+?(?=n't)|\w+|\S", text), text)
        heads = {role: labelling.tokens.index(word) for role, word in arguments.items()}
        found = tuple(Argument(role, head, head, head + 1) for role, head in heads.items())
        labelling.frames = [Frame(labelling.tokens.index(verb), found)]
        labellings.append(labelling)
    with open(path, "w", encoding="utf-8") as file:
        jsonl.dump(labellings, file)


@pytest.fixture
def report(cli, tmp_path):
    """Write a page, and give a function that reads an exported table."""
    write_roles(tmp_path / "roles", (EXAMPLE / "texts.txt").read_text().splitlines(), ROLES)

    def run(*arguments):
        outputs = "-o", tmp_path / "report.html", "--tables", tmp_path
        outcome = cli("report", *arguments, "--srl", tmp_path / "roles", *outputs)
        assert outcome.status == 0, outcome.err
        return lambda name: list(csv.reader((tmp_path / f"{name}.csv").read_text().splitlines()))

    return run


@pytest.mark.parametrize("suffix", ["clf", "sbn"])
def test_the_analysis_of_the_example(report, cli, tmp_path, suffix):
    parsed, gold = EXAMPLE / f"parsed.{suffix}", EXAMPLE / f"gold.{suffix}"
    table = report(parsed, "--gold", gold)
    assert table("edits-by-kind")[1] == ["relabel", "4", "2", "1", "1", "66.7"]
    assert ["Theme", "1", "0", "1", "0", "0.0"] in table("edits-by-role")
    statuses = [row[2] for row in table("documents")[1:]]
    assert statuses[:4] == ["helped", "helped", "unchanged", "harmed"]
    assert [row[4] for row in table("error-sources")[1:]] == ["1", "0", "1", "0"]
    header, *rows = table("confusion")
    assert {row[0]: row for row in rows}["Theme"][header.index("Patient")] == "1"

    cli("merge", parsed, "--text", gold, "--srl", tmp_path / "roles", "-o", tmp_path / "merged")
    scores = json.loads(cli("score", tmp_path / "merged", gold, "--baseline", parsed, "--json").out)
    expected = [f"{100 * each['f1']:.2f}" for each in (scores["baseline"], scores)]
    assert [row[7] for row in table("scores")[1:]] == expected
    interval = [f"{100 * scores[key]:+.2f}" for key in ("difference", "low", "high")]
    assert table("gain")[1][1:4] == interval


def test_without_gold_there_are_edits_but_no_scores(report, tmp_path):
    table = report(EXAMPLE / "parsed.clf", "--text", EXAMPLE / "texts.txt")
    assert table("edits-by-kind") == [["kind", "edits"], ["relabel", "4"], ["all", "4"]]
    page = (tmp_path / "report.html").read_text()
    assert "F1" not in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    link = re.search(r'download="edits.md" href="[^,]*,([^"]*)"', page)
    assert unquote(html.unescape(link[1])) == (tmp_path / "edits.md").read_text()


def test_gold_without_anchors_gives_scores_but_no_matrix(report, tmp_path):
    parsed = EXAMPLE / "parsed.clf"
    table = report(parsed, "--gold", parsed, "--text", EXAMPLE / "texts.txt")
    assert table("scores")[1][7] == "100.00"
    assert "not analysed" in (tmp_path / "report.html").read_text()


def test_the_page_never_replaces_an_input(cli, tmp_path):
    gold = shutil.copy(EXAMPLE / "gold.clf", tmp_path)
    status, _, err = cli("report", EXAMPLE / "parsed.clf", "--gold", gold, "-o", gold)
    assert status and "one of the command's inputs" in err


@pytest.fixture
def hostile_report(report, tmp_path):
    """Thirty documents that merging helps, one that it harms, and an ill-formed one."""
    drs = 'owl.n.01 Name "</script>" hoot.v.01 {} -1'.format
    texts = [f"{HOSTILE} owls hoot {number}" for number in range(32)]
    roles = ["Agent"] * 30 + ["Pivot", "Agent"]
    write_roles(tmp_path / "roles", texts, [("hoot", {role: "owls"}) for role in roles])
    parsed = [drs("Topic")] * 30 + [drs("Agent"), drs("<b>")]
    (tmp_path / "parsed").write_text("\n".join(parsed))
    (tmp_path / "gold").write_text("".join(f"{text}\t{drs('Agent')}\n" for text in texts))
    return report(tmp_path / "parsed", "--gold", tmp_path / "gold")


def test_text_stays_text_in_every_export(hostile_report, tmp_path):
    assert hostile_report("documents")[1][1] == f"'{HOSTILE} owls hoot 0"
    assert "<script>" not in (tmp_path / "documents.md").read_text()
    assert r"50\% \& \$x\_1" in (tmp_path / "documents.tex").read_text()
    assert "<script>" not in (tmp_path / "report.html").read_text()


USER = """<script type="module">
const seen = [];
const look = () => seen.push(document.querySelectorAll("#cards article").length);
function choose(name, value) {
  const field = document.querySelector(`[name=${name}]`);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  look();
}
look();
document.getElementById("more").click();
look();
choose("status", "harmed");
seen.push(document.querySelector("#cards .text").textContent);
seen.push(document.querySelector("#cards svg .added").textContent);
choose("roles", "Topic");
choose("status", "");
choose("text", "HOOT 29");
document.body.textContent = JSON.stringify([document.title, ...seen]);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_in_a_browser(hostile_report, tmp_path):
    page = tmp_path / "report.html"
    page.write_text(page.read_text().replace("</body>", USER + "</body>"))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = ["chromium", *flags, f"--user-data-dir={tmp_path}/profile", "--dump-dom"]
    run = subprocess.run([*command, page.as_uri()], capture_output=True, text=True, timeout=120)
    title, *seen = json.loads(html.unescape(re.search("<body>(.*)</body>", run.stdout)[1]))
    assert title.startswith("Roles in")
    assert seen == [25, 32, 1, f"{HOSTILE} owls hoot 30", "Pivot(x1, x0) ✗", 0, 25, 1]
