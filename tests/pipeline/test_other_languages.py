"""The bundled weights for German, Dutch and Italian, on what those languages do."""

import re
from functools import cache

import pytest
import spacy
from labeller_builder import roles

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.lang import wordnet


@cache
def pipeline(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("drs_srl")
    nlp.add_pipe("drs_merger")
    return nlp


@pytest.mark.parametrize(
    ("lang", "text", "verb", "lemma", "heads"),
    [
        ("de", "Das Konzert fängt morgen an.", "fängt", "begin|start", {"Konzert", "morgen"}),
        (
            "de",
            "Er hat im Garten einen Apfelbaum gepflanzt.",
            "gepflanzt",
            "plant",
            {"Er", "Garten", "Apfelbaum"},
        ),
        ("nl", "Hij belt zijn moeder op.", "belt", "call", {"Hij", "moeder"}),
        ("nl", "Ik weet dat Tom een boek heeft gekocht.", "gekocht", "buy", {"Tom", "boek"}),
        ("it", "Ho messo il libro nella borsa.", "messo", "put", {"libro", "borsa"}),
        ("it", "Maria lo ama.", "ama", "love", {"Maria", "lo"}),
    ],
)
def test_a_verb_gets_its_english_concept_and_its_arguments(lang, text, verb, lemma, heads):
    doc = pipeline(lang)(text)
    assert {head for predicate, _, head, _ in roles(doc) if predicate == verb} == heads
    frame = next(frame for frame in doc._.frames if frame.predicate.text == verb)
    assert re.match(rf"({lemma})\.v\.", frame.sense)
    synsets = {sense.synset for sense in wordnet.senses(lemma.partition("|")[0])}
    assert wordnet.sense(frame.sense).synset in synsets


@pytest.mark.parametrize(
    ("lang", "text"),
    [("de", "Er kauft ein Buch."), ("nl", "Hij koopt een boek."), ("it", "Lui compra un libro.")],
)
def test_a_wrong_role_is_mended(lang, text):
    right = "male.n.02 buy.v.01 Agent -1 Time +1 Theme +2 time.n.08 EQU now book.n.02"
    doc = pipeline(lang).make_doc(text)
    doc._.drs = right.replace("Theme", "Location")
    assert "Theme +2" in pipeline(lang)(doc)._.drs_merged


def test_propbank_labels_are_for_english_only():
    nlp = spacy.blank("de")
    nlp.add_pipe("drs_srl", config={"labels": "propbank"})
    with pytest.raises(DrsRolesError, match="English only"):
        nlp("Er kauft ein Buch.")
