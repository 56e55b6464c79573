"""What earlier releases stored opens whole. The files in `saved/` are never made anew."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_drs_roles.drs import parse
from spacy_drs_roles.merge import Calibration, Merger
from spacy_drs_roles.pipeline.docs import to_labelling
from spacy_drs_roles.srl import jsonl

SAVED = Path(__file__).parent / "saved" / "0.1.0"
WRONG = "male.n.02 jump.v.01 Theme -1 Time +1 Stimulus +2 time.n.08 TPR now train.n.01"
RIGHT = WRONG.replace("Stimulus", "Destination")


def is_within(old, new):
    if isinstance(old, dict):
        return all(is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == pytest.approx(new, abs=0.002)


def records(name):
    return [json.loads(line) for line in (SAVED / name).read_text().splitlines()]


def test_frames():
    read = [jsonl.to_dict(one) for one in jsonl.load(SAVED / "frames.jsonl")]
    assert is_within(records("frames.jsonl"), read)


def test_a_docbin():
    vocab = spacy.blank("en").vocab
    docs = list(DocBin().from_disk(SAVED / "docs.spacy").get_docs(vocab))
    assert [to_labelling(doc) for doc in docs] == list(jsonl.load(SAVED / "frames.jsonl"))
    doc = docs[0]
    assert (doc._.drs, doc._.drs_merged) == (WRONG, RIGHT)
    assert [(edit.kind, edit.words) for edit in doc._.drs_edits] == [
        ("relabel", ("jumped", "train"))
    ]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert doc[1]._.frame.sense == "jump.v.01"
    assert doc[1]._.frame.arguments[1].head.text == "the train"


def test_a_calibration():
    calibration = Calibration.load(SAVED / "calibration.json")
    merger = Merger(release="4.0.0", calibration=calibration)
    assert merger.merge(parse(WRONG), next(jsonl.load(SAVED / "frames.jsonl"))).drs.source == RIGHT


def test_a_pipeline(tmp_path):
    shutil.unpack_archive(SAVED / "pipeline.zip", tmp_path)
    nlp = spacy.load(tmp_path)
    for record in records("pipeline.jsonl"):
        assert is_within(
            record["frames"], jsonl.to_dict(to_labelling(nlp(record["text"])))["frames"]
        )
    doc = nlp.make_doc("Ida sold the boat .")
    doc._.drs = 'female.n.02 Name "Ida" sell.v.01 Agent -1 Topic +1 boat.n.01'
    assert nlp(doc)._.drs_merged == doc._.drs.replace("Topic", "Theme")
