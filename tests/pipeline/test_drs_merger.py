"""The `drs_merger` component, on frames that no model made."""

import pytest
import spacy
from merge_builder import labelled

from spacy_drs_roles.pipeline.docs import set_roles

WRONG = "fox.n.01 run.v.01 Theme -1 Topic +1 barn.n.01"
RIGHT = WRONG.replace("Topic", "Destination")


def prepared(nlp, **fields):
    labelling = labelled("Foxes ran into barns", "Theme 1 0", "Destination 1 3")
    for name, value in fields.items():
        setattr(labelling, name, value)
    doc = nlp.make_doc(labelling.text)
    set_roles(doc, labelling)
    doc._.drs = WRONG
    return doc


@pytest.fixture(scope="module")
def merging():
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_merger")
    return nlp


@pytest.mark.parametrize("new", [None, RIGHT])
def test_a_new_drs_drops_what_was_merged_from_the_old(merging, new):
    doc = merging(prepared(merging))
    doc._.drs = WRONG
    assert (doc._.drs_merged, len(doc._.drs_edits)) == (RIGHT, 1)
    doc._.drs = new
    assert (doc._.drs_merged, doc._.drs_edits) == (None, [])
    assert merging(doc)._.drs_merged == new
