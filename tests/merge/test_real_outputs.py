"""The bundled model and the default policy on every real parser output, and on the gold."""

import pytest

from spacy_drs_roles.drs import problems
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.pipeline.loading import label_texts
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.merger.trials import Trial
from spacy_drs_roles.workflow.sources import Sources


@pytest.mark.parametrize("split", ["dev", "test"])
def test_merging_stays_well_formed_and_settles(shared, split):
    trials = [Trial.read(output) for output in parser_outputs(Sources(shared / "data"), split)]
    texts = list({text for trial in trials for text in trial.texts})
    labellings = dict(zip(texts, label_texts(texts), strict=True))
    for trial in trials:
        merger = Merger(release=trial.release)
        for run in [*trial.runs, trial.gold]:
            for drs, text in zip(run, trial.texts, strict=True):
                merged = merger.merge(drs, labellings[text])
                if merged.edits:
                    assert not problems(merged.drs, trial.release), text
                    assert merger.merge(merged.drs, labellings[text]).edits == [], text
                else:
                    assert merged.drs.source == drs.source
