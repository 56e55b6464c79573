"""What the report says of each kind of edit, each stage and each cause of loss."""

import pytest
from merge_builder import TRUSTING, labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.merge import EDIT_KINDS, STAGES, Merger
from spacy_drs_roles.scoring import score_drs
from spacy_drs_roles.viz.report import Report, analysis, effects
from spacy_drs_roles.viz.report.analysis import Analyst

GOLD = 'female.n.02 Name "Ida Berg" park.v.02 Agent -1 Theme +1 car.n.01'
DAMAGE = {
    "repair": ("car.n.01", "car.n.01 INUATION"),
    "name": ("Ida Berg", "Idda Berg"),
    "concept": ("car.n", "carr.n"),
    "sense": ("park.v.02", "park.v.01"),
    "relabel": ("Theme", "Topic"),
}


def damaged(*kinds):
    source = GOLD
    for kind in kinds:
        source = source.replace(*DAMAGE[kind])
    return source


def parking():
    words = "Ida Berg/female.n.02 parked/park.v.02 the car/car.n.01"
    labelling = labelled(words, "Agent 2 1", "Theme 2 4")
    labelling.senses = {token: ((labelling.sense(token), 0.99),) for token in (1, 2, 4)}
    return labelling


def merger(edits=EDIT_KINDS):
    return Merger(calibration=TRUSTING, edits=edits)


def report_on(sources, edits=EDIT_KINDS, strict=False):
    analyst = Analyst(merger(edits), None, strict)
    entries = [
        analyst.entry(number, parse(source), parking(), parse(GOLD))
        for number, source in enumerate(sources, 1)
    ]
    return Report(entries, {"DRSs": "parsed"}, None, strict, 0)


def tables(report):
    return {
        section.name: [list(map(str, row)) for row in section.table.rows]
        for section in (*report.summaries, *report.listings)
    }


def test_each_kind_of_edit_is_counted_apart(tmp_path):
    report = report_on([damaged(*DAMAGE)])
    found = tables(report)
    assert sorted(row[:3] for row in found["edits-by-kind"]) == sorted(
        [["all", "5", "5"], *([kind, "1", "1"] for kind in DAMAGE)]
    )
    assert [row[:2] for row in found["edits-by-role"]] == [["Theme", "1"], ["all", "1"]]
    assert {row[1]: row[2:4] for row in found["edits"]} == {
        "repair": ["INUATION", ""],
        "name": ['Name(x0, "Idda Berg")', 'Name(x0, "Ida Berg")'],
        "concept": ["carr.n.01(x2)", "car.n.01(x2)"],
        "sense": ["park.v.01(x1)", "park.v.02(x1)"],
        "relabel": ["Topic(x1, x2)", "Theme(x1, x2)"],
    }
    report.save_page(tmp_path / "page")
    assert "Topic +1 carr.n.01 INUATION</pre>" in (tmp_path / "page").read_text()


def test_each_stage_has_the_score_of_merging_up_to_it():
    source = damaged(*DAMAGE)
    rows = tables(report_on([source]))["stages"]
    assert [row[0] for row in rows] == list(STAGES)
    kinds, before = [], 0
    for stage, f1, gain, *_, helped, harmed in rows:
        kinds += STAGES[stage]
        merged = merger(kinds).merge(parse(source), parking())
        after = 100 * score_drs(merged.drs, parse(GOLD)).counts.f1
        assert [f1, gain, helped, harmed] == [f"{after:.2f}", f"{after - before:+.2f}", "1", "0"]
        before = after
    assert before == 100


def test_role_edits_alone_pass_an_ill_formed_drs_through():
    found = tables(report_on([damaged("repair"), damaged("relabel")], "roles"))
    assert [row[0] for row in found["stages"]] == ["roles"]
    assert [row[2] for row in found["documents"]] == ["ill-formed", "helped"]


def test_the_losses_add_up_before_and_after_merging():
    found = tables(report_on([damaged(kind) for kind in DAMAGE], "sense"))
    *causes, total = found["loss"]
    for column, scores in enumerate(found["scores"], 1):
        lost = sum(float(row[column]) for row in causes)
        assert lost == pytest.approx(float(total[column])) == pytest.approx(100 - float(scores[7]))
    documents = {row[0]: row[3:] for row in found["loss"]}
    assert (documents["senses"], documents["total"]) == (["1", "0"], ["5", "4"])


@pytest.mark.parametrize(
    ("strict", "f1", "mode"), [(False, 100, "evaluator"), (True, 90, "strict")]
)
def test_the_mode_of_scoring_is_named(tmp_path, strict, f1, mode):
    report = report_on([GOLD.replace("Berg", "Lund")], "roles", strict)
    scores = tables(report)["scores"][0]
    assert (float(scores[7]), scores[-1]) == (f1, mode)
    report.save_tables(tmp_path)
    assert ("strict" in (tmp_path / "gain.md").read_text()) == strict


def test_a_p_value_at_its_floor_says_so():
    assert tables(report_on([damaged("relabel")] * 30))["gain"][0][-1] == "< 0.0001"


def test_a_long_drs_is_not_scored_anew_after_each_edit(monkeypatch):
    gold = parse(GOLD.replace("Theme", "Topic").replace("park.v.02", "park.v.03"))
    scored = []
    monkeypatch.setattr(effects, "MOST_CLAUSES_TO_RESCORE", 0)
    monkeypatch.setattr(
        analysis, "score_drs", lambda *given, strict: scored.append(given) or score_drs(*given)
    )
    source = damaged("sense", "relabel", "concept").replace("Agent", "Goal")
    entry = Analyst(merger(), None, False).entry(1, parse(source), parking(), gold)
    assert {edit.before[0].name: effect for edit, effect in entry.judged_edits()} == {
        "carr": "helped",
        "park": "no effect",
        "Goal": "helped",
        "Topic": "harmed",
    }
    assert len(scored) == 4  # as parsed, and after concepts, senses and roles
