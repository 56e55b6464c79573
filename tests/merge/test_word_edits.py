"""Edits of senses, concepts and names."""

import pytest
from merge_builder import RECKLESS, TRUSTING, clauses, labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.merge import Calibration, Merger, replay

WORDS = "Ida/female.n.02 Berg/ parked/park.v.02 a/ car/car.n.01"
RIGHT = 'female.n.02 Name "Ida Berg" park.v.02 Agent -1 Theme +1 car.n.01'
WRONG = {
    "name": RIGHT.replace("Ida Berg", "Ira Burg"),
    "concept": RIGHT.replace("car.n", "caar.n"),
    "sense": RIGHT.replace("park.v.02", "park.v.01"),
}
ALL_WRONG = 'female.n.02 Name "Ira Burg" park.v.01  Agent -1 Topic +1 caar.n.01\r\n'


def parking(words=WORDS):
    labelling = labelled(words, "Agent 2 0", "Theme 2 4")
    senses = map(labelling.sense, range(len(labelling.tokens)))
    labelling.senses = {token: ((sense, 0.95),) for token, sense in enumerate(senses) if sense}
    return labelling


def merged_text(source, labelling, calibration=TRUSTING, **settings):
    return Merger(calibration=calibration, **settings).merge(parse(source), labelling).drs.source


@pytest.mark.parametrize("kind", WRONG)
def test_each_kind_mends_its_error_and_has_a_switch(kind):
    merged = Merger(calibration=TRUSTING).merge(parse(WRONG[kind]), parking())
    assert (merged.drs.source, [edit.kind for edit in merged.edits]) == (RIGHT, [kind])
    assert merged_text(WRONG[kind], parking(), edits="roles") == WRONG[kind]
    assert merged_text(WRONG[kind], parking(), policy="paper") == WRONG[kind]


def test_the_stages_add_up_and_keep_the_other_bytes():
    drs, merger = parse(ALL_WRONG), Merger(calibration=TRUSTING)
    expected, text = {"repair": ALL_WRONG}, ALL_WRONG
    for stage, wrong, right in [
        ("names", "Ira Burg", "Ida Berg"),
        ("concepts", "caar", "car"),
        ("senses", "v.01", "v.02"),
        ("roles", "Topic", "Theme"),
    ]:
        expected[stage] = text = text.replace(wrong, right)
    assert {name: one.source for name, one in merger.stages(drs, parking()).items()} == expected
    merged = merger.merge(drs, parking())
    assert merged.edits[-1].kind == "relabel"
    assert replay(drs, merged)[-1].source == text


@pytest.mark.parametrize("sense", ["car.n.01", "car.n.02"])
def test_two_senses_that_would_take_turns_do_not_hold_up_the_roles(sense):
    labelling = parking()
    labelling.senses[4] = ("car.n.01", 0.6), ("car.n.02", 0.4)
    senses = {"bias": 1.0, "new probability": 1.0}
    restless = Calibration.blank(senses=senses, roles=TRUSTING.weights["roles"])
    source = RIGHT.replace("Theme", "Topic").replace("car.n.01", sense)
    assert merged_text(source, labelling, restless) == RIGHT


def test_another_name_of_the_same_synset_stays():
    source = RIGHT.replace("car.n.01", "automobile.n.01")
    assert merged_text(source, parking(), RECKLESS) == source


@pytest.mark.parametrize(
    ("words", "lemma"),
    [("tuktuk", "tuktuk"), ("tuktuks", "tuktuk"), ("anti/ -/ car", "anti-car")],
)
def test_a_rare_word_that_wordnet_lacks_stays(words, lemma):
    source = RIGHT.replace("car.n", f"{lemma}.n")
    merged = merged_text(
        source, parking(WORDS.replace("car/", f"{words}/")), RECKLESS, edits="concept"
    )
    assert merged == source


def test_a_name_is_written_as_the_notation_writes_it():
    drs = clauses('b1 REF x1; b1 female "n.02" x1; b1 Name x1 "ida~burg"')
    assert merged_text(drs.source, parking()) == drs.source.replace("burg", "berg")


@pytest.mark.parametrize("name", ["ida berg", "Berg", "?", "Ida-Berg"])
def test_a_name_that_the_text_has_stays(name):
    source = RIGHT.replace("Ida Berg", name)
    assert merged_text(source, parking(), RECKLESS) == source


def test_a_german_genitive_is_the_name_itself():
    source = 'male.n.02 Name "Jens" female.n.02 Name "Ida" car.n.01 User -1'
    labelling = labelled("Jens/male.n.02 Idas/female.n.02 Auto/car.n.01", "User 2 1")
    assert merged_text(source, labelling, RECKLESS, lang="de", edits="name") == source


def test_a_name_that_another_passage_has_stays():
    filler = " ./ Cats/cat.n.01 purr/purr.v.02" * 15
    labelling = parking(f"{WORDS}{filler} ./ Ida/female.n.02 won/win.v.01")
    labelling.frames += labelled(
        labelling.text, *(f"Agent {i + 1} {i}" for i in range(6, 52, 3))
    ).frames
    source = (
        RIGHT
        + " cat.n.01 purr.v.02 Agent -1" * 15
        + ' female.n.02 Name "Ida Berg" win.v.01 Agent -1'
    )
    assert merged_text(source, labelling, RECKLESS, edits="name") == source


def test_without_probabilities_of_senses_only_what_is_no_synset_changes():
    labelling = parking()
    labelling.senses = {}
    assert merged_text(WRONG["sense"], labelling) == WRONG["sense"]
    assert merged_text(WRONG["concept"], labelling) == RIGHT
