import csv
import html
import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from report_builder import HOSTILE, write_owls, write_roles

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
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


def test_text_stays_text_in_every_export(report, tmp_path):
    parsed, gold = write_owls(tmp_path)
    assert report(parsed, "--gold", gold)("documents")[1][1] == f"'{HOSTILE} owls hoot tunes 0"
    assert "<script>" not in (tmp_path / "documents.md").read_text()
    assert r"50\% \& \$x\_1" in (tmp_path / "documents.tex").read_text()
    assert "<script>" not in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("text", "gold", "predicate", "roles"),
    [
        *(
            (
                "The political party voted.",
                "political_party.n.01 vote.v.01 Agent -1",
                "voted",
                {"Agent": word},
            )
            for word in ("political", "party")
        ),
        (
            "The political party voted.",
            "b1 REF x1 % The [0...3]\n"
            'b1 political_party "n.01" x1 % political~party [4...19]\n'
            'b1 REF e1 % voted [20...25]\nb1 vote "v.01" e1 % voted [20...25]\n'
            "b1 Agent e1 x1 % voted [20...25]\n% . [25...26]",
            "voted",
            {"Agent": "political"},
        ),
        (
            "Ada Byron voted.",
            'female.n.02 Name "Ada Byron" vote.v.01 Agent -1',
            "voted",
            {"Agent": "Byron"},
        ),
        (
            "big vacuum cleaners",
            "big.a.01 AttributeOf +1 vacuum_cleaner.n.01",
            "cleaners",
            {"Attribute": "big", "Theme": "vacuum"},
        ),
        (
            "Leave at 2 pm",
            "leave.v.01 Time +1 time.n.08 ClockTime 14:00",
            "Leave",
            {"Time": "pm"},
        ),
    ],
)
def test_any_word_of_a_concept_stands_for_it(report, tmp_path, text, gold, predicate, roles):
    write_roles(tmp_path / "roles", [text], [(predicate, roles)])
    (tmp_path / "gold").write_text(gold)
    (tmp_path / "text").write_text(text)
    path = tmp_path / "gold"
    table = report(path, "--gold", path, "--text", tmp_path / "text", "--lang", "en")
    role = next(iter(roles))
    assert table("confusion")[1:] == [[role, "1", "0"], ["(none)", "0", "0"]]


@pytest.mark.parametrize(
    ("lang", "text", "verb", "noun"),
    [
        ("de", "Der Hund schläft in dem Haus.", "schläft", "Haus"),
        ("nl", "De hond slaapt in het huis.", "slaapt", "huis"),
        ("it", "Il cane dorme nella casa.", "dorme", "casa"),
    ],
)
def test_other_languages(report, tmp_path, lang, text, verb, noun):
    write_roles(tmp_path / "roles", [text], [(verb, {"Goal": noun})])
    path = tmp_path / "gold"
    path.write_text(f"{text}\tdog.n.01 sleep.v.01 Agent -1 Location +1 house.n.01\n", "utf-8")
    row = report(path, "--gold", path, "--lang", lang)("error-sources")[3]
    assert row[:2] == ["prepositional phrases", f"Goal({verb}, {noun}), gold: Location"]
