"""The field's scorers' own counts, on real parsers' output."""

import hashlib
from pathlib import Path

import pytest

from spacy_drs_roles.scoring import Budget, score_pairs
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.merger.trials import Trial
from spacy_drs_roles.workflow.sources import Sources

SUMS = Path(__file__).parents[1] / "reference_counts.md5"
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


def assert_is_reference(score, name, folder):
    """The reference counts are known by their MD5 sums. The table is left in `folder`."""
    table = [["matched", "predicted", "gold", "ill_formed"], *rows(score)]
    content = "".join("\t".join(map(str, row)) + "\n" for row in table).encode()
    (folder / Path(name).name).write_bytes(content)
    assert f"{hashlib.md5(content).hexdigest()}  {name}" in SUMS.read_text().splitlines()


@pytest.mark.parametrize("split", ["dev", "test"])
@pytest.mark.parametrize("parser", ["Boxer", "N18", "N19", "N20"])
def test_each_document_has_counters_counts(shared, parser, split, tmp_path):
    output, trial = read(shared, parser, split)
    for path, score in zip(output.runs, trial.baseline.scores, strict=True):
        name = ".".join(path.with_suffix(".tsv").parts[path.parts.index("en") + 1 :])
        assert_is_reference(score, f"counter/{name}", tmp_path)
        assert not score.unproved
    if split == "test":
        assert round(100 * trial.baseline.f1, 2) == BASELINES[parser]


@pytest.mark.parametrize("parser", ["Neural Boxer", "mBART", "ByT5"])
def test_smatch_is_the_evaluators(shared, parser, tmp_path):
    _, trial = read(shared, parser, "test")
    assert round(100 * trial.baseline.f1, 2) == BASELINES[parser]
    if parser == "ByT5":
        assert_is_reference(trial.baseline.scores[0], "smatch/standard.byt5.tsv", tmp_path)


def test_the_solver_confirms_the_search_and_its_ties(shared):
    _, trial = read(shared, "Boxer", "dev")
    pairs = list(zip(trial.runs[0], trial.gold, strict=True))
    solved, searched = score_pairs(pairs, budget=Budget(search_steps=0)), trial.baseline.scores[0]
    assert rows(solved) == rows(searched)
    assert solved.by_group() == searched.by_group()
