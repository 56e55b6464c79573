"""The `drs_merger` component, on frames that no model made."""

import json

import pytest
import spacy
from merge_builder import TRUSTING, labelled
from spacy.tokens import Doc

from spacy_drs_roles.errors import DrsRolesError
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
    nlp.add_pipe("drs_merger").from_bytes(json.dumps(TRUSTING.to_dict()).encode())
    return nlp


def test_an_ill_formed_drs_is_repaired_and_its_edits_are_stored(merging):
    doc = prepared(merging)
    doc._.drs = WRONG + " Agent"
    doc = Doc(merging.vocab).from_bytes(merging(doc).to_bytes())
    assert doc._.drs_merged == RIGHT
    assert [edit.kind for edit in doc._.drs_edits] == ["repair", "relabel"]


def test_propbank_labels_are_refused_with_the_fix(merging):
    with pytest.raises(DrsRolesError, match='labels="pmb"'):
        merging(prepared(merging, label_set="propbank"))


@pytest.mark.parametrize("code", ["en", "de"])
def test_the_merger_has_the_pipelines_language(code):
    assert spacy.blank(code).add_pipe("drs_merger").merger.lang.code == code


def test_a_pipeline_in_a_language_without_data_is_saved_and_merges(tmp_path):
    nlp = spacy.blank("fr")
    nlp.add_pipe("drs_merger").from_bytes(json.dumps(TRUSTING.to_dict()).encode())
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded(prepared(loaded))._.drs_merged == RIGHT


@pytest.mark.parametrize("new", [None, RIGHT])
def test_a_new_drs_drops_what_was_merged_from_the_old(merging, new):
    doc = merging(prepared(merging))
    doc._.drs = WRONG
    assert (doc._.drs_merged, len(doc._.drs_edits)) == (RIGHT, 1)
    doc._.drs = new
    assert (doc._.drs_merged, doc._.drs_edits) == (None, [])
    assert merging(doc)._.drs_merged == new
