from dataclasses import replace

import pytest

from spacy_drs_roles.drs import Release, parse
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.srl.frames import Argument, Frame, Labelling
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.workflow.merger.gains import Evaluation, mended_labels
from spacy_drs_roles.workflow.merger.table2 import Labeller, table2, unreliable_roles
from spacy_drs_roles.workflow.merger.trials import Trial
from spacy_drs_roles.workflow.sources import Sources

TEXT = "cats chase dogs"
GOLD = "cat.n.01 chase.v.01 Agent -1 Theme +1 dog.n.01"


def chasing(subject, object):
    labelling = from_words(TEXT.split())
    labelling.frames = [Frame(1, (Argument(subject, 0, 0, 1), Argument(object, 2, 2, 3)))]
    return labelling


def test_a_role_under_half_precision_is_barred():
    gold = chasing("Agent", "Theme")
    guesses = [chasing("Agent", "Goal"), chasing("Theme", "Theme")]
    assert unreliable_roles([(guess, gold) for guess in guesses]) == ["Goal"]


def test_a_trial_averages_its_runs():
    runs = [[parse(GOLD.replace("Agent", "Patient"))], [parse(GOLD)]]
    trial = Trial("parser", Release.V4, [parse(GOLD)], [TEXT], runs)
    assert trial.baseline.f1 == pytest.approx((8 / 9 + 1) / 2)
    outcome = trial.merge({TEXT: chasing("Agent", "Theme")}, policy="paper")
    assert (outcome.f1, outcome.changed_roles) == (1, 0.5)


def test_only_a_labeller_that_knows_the_roles_mends_seeded_ones():
    gold = [parse(GOLD), parse(GOLD.replace("Agent", "Causer").replace("Theme", "Patient"))]
    right = [chasing("Agent", "Theme"), chasing("Causer", "Patient")]
    merger = Merger(policy="paper")
    mended, seeded = mended_labels(list(zip(gold, right, strict=True)) * 50, merger)
    assert 0.8 * seeded < mended <= seeded
    blank = from_words(TEXT.split())
    assert mended_labels([(drs, blank) for drs in gold] * 50, merger) == (0, seeded)


def test_table2_agrees_with_the_paper(shared):
    silent = Labeller("silent", "ccg", lambda gold: [replace(one, frames=[]) for one in gold])
    table = table2(Sources(shared / "data"), [silent], splits=["test"])
    rows = {tuple(row[:3]): dict(zip(table.header, row, strict=True)) for row in table.rows}
    assert rows["test", "baseline", "rerun"]["N19"] == "87.68"
    assert rows["test", "DRS: ELMo", "rerun"]["labelling F1"] == "86.7"
    assert rows["test", "CCG: silent", "rerun"]["N18"] == "+0.00 (0)"
    for (split, name, source), published in rows.items():
        if source == "paper" and name != "baseline":
            for parser in "N18", "N19", "N20":
                ours, theirs = rows[split, name, "rerun"][parser], published[parser]
                assert float(ours.split()[0]) == pytest.approx(float(theirs.split()[0]), abs=0.15)


def test_a_silent_labeller_gains_only_by_repair_and_does_no_harm_to_roles(shared):
    def label(texts):
        return [Labelling(text, [], []) for text in texts]

    evaluation = Evaluation(Sources(shared / "data"), "test", label, "nl")
    (total, _), (stages, _) = (table.rows for table in evaluation.gains())
    assert total[:3] == ["ByT5", 447, "83.77"]
    assert stages[1] == total[4] and float(total[4]) > 1
    assert set(stages[2:]) <= {"+0.00", "off"}
    assert {(row[3], row[5]) for row in evaluation.harm().rows} == {("0.00", "0.0")}


def test_the_gold_labels_score_100(shared):
    rows = Evaluation(Sources(shared / "data"), "test", list).labelling(lambda gold: gold).rows
    assert {row[-1] for row in rows} == {"100.00"}
