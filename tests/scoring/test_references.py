"""The field's scorers' own counts, on real parsers' output."""

import csv

import pytest

from spacy_drs_roles.scoring import Budget, score_pairs
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.merger.trials import Trial
from spacy_drs_roles.workflow.sources import Sources

BASELINES = {
    "Boxer": 78.86,
    "N18": 84.88,
    "N19": 87.68,
    "N20": 89.26,
    "Neural Boxer": 88.20,
    "mBART": 84.08,
    "ByT5": 93.43,
}


def read(shared, parser, split):
    outputs = parser_outputs(Sources(shared / "data"), split)
    output = next(output for output in outputs if output.parser == parser)
    return output, Trial.read(output)


def rows(score):
    return [[*one.counts, int(bool(one.fault or one.gold_fault))] for one in score.documents]


def reference(path):
    with open(path, encoding="utf-8") as file:
        return [list(map(int, row)) for row in list(csv.reader(file, delimiter="\t"))[1:]]


@pytest.mark.parametrize("split", ["dev", "test"])
@pytest.mark.parametrize("parser", ["Boxer", "N18", "N19", "N20"])
def test_each_document_has_counters_counts(shared, parser, split):
    output, trial = read(shared, parser, split)
    for path, score in zip(output.runs, trial.baseline.scores, strict=True):
        name = ".".join(path.with_suffix(".tsv").parts[path.parts.index("en") + 1 :])
        assert rows(score) == reference(shared / "reference" / "counter" / name)
        assert not score.unproved
    if split == "test":
        assert round(100 * trial.baseline.f1, 2) == BASELINES[parser]


@pytest.mark.parametrize("parser", ["Neural Boxer", "mBART", "ByT5"])
def test_smatch_is_the_evaluators(shared, parser):
    _, trial = read(shared, parser, "test")
    assert round(100 * trial.baseline.f1, 2) == BASELINES[parser]
    if parser == "ByT5":
        path = shared / "reference" / "smatch" / "standard.byt5.tsv"
        assert rows(trial.baseline.scores[0]) == reference(path)


def test_the_solver_confirms_the_search_and_its_ties(shared):
    _, trial = read(shared, "Boxer", "dev")
    pairs = list(zip(trial.runs[0], trial.gold, strict=True))
    solved, searched = score_pairs(pairs, budget=Budget(search_steps=0)), trial.baseline.scores[0]
    assert rows(solved) == rows(searched)
    assert solved.by_group() == searched.by_group()
