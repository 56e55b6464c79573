"""The bundled model and the default policy on every real parser output, and on the gold."""

import re
from pathlib import Path

import pytest

from spacy_drs_roles.drs import problems
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.pipeline.loading import label_texts
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.merger.trials import Trial
from spacy_drs_roles.workflow.sources import Sources

README = Path(__file__).parents[2] / "README.md"
ROUNDING = 0.1  # F1 points, by which processors may differ


def labelled_trials(shared, split, lang="en"):
    outputs = parser_outputs(Sources(shared / "data"), split, lang)
    trials = list(map(Trial.read, outputs))
    texts = list({text for trial in trials for text in trial.texts})
    return trials, dict(zip(texts, label_texts(texts, lang=lang), strict=True))


@pytest.mark.parametrize(
    ("lang", "suffix"), [("en", ""), ("de", ", German"), ("nl", ", Dutch"), ("it", ", Italian")]
)
def test_the_readme_has_the_gains_that_merging_gives(shared, lang, suffix):
    rows = re.findall(r"^\| (.+?) \|.*?\*\*\+([\d.]+)\*\*", README.read_text(), re.MULTILINE)
    trials, labellings = labelled_trials(shared, "test", lang)
    for trial in trials:
        gain = 100 * (trial.merge(labellings, lang=lang).f1 - trial.baseline.f1)
        assert gain == pytest.approx(float(dict(rows)[trial.parser + suffix]), abs=ROUNDING)


@pytest.mark.parametrize("split", ["dev", "test"])
def test_merging_stays_well_formed_and_settles(shared, split):
    trials, labellings = labelled_trials(shared, split)
    for trial in trials:
        merger = Merger(release=trial.release)
        for run in (trial.runs[0], trial.gold):
            for drs, text in zip(run, trial.texts, strict=True):
                merged = merger.merge(drs, labellings[text])
                if merged.edits:
                    assert not problems(merged.drs, trial.release), text
                    assert merger.merge(merged.drs, labellings[text]).edits == [], text
                else:
                    assert merged.drs.source == drs.source
