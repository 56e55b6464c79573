"""Texts that are not the DRSs'."""

import pytest
from merge_builder import RECKLESS, labelled

from spacy_drs_roles.drs import parse
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.merge.inputs.mismatch import check_texts, is_foreign

SBN = "{}.n.01 {}.v.01 Agent -1 Theme +1 {}.n.01"
CONCEPTS = ["dog drink water", "woman buy book", "child eat bread", "man open door"]
DRSS = [parse(SBN.format(*concepts.split())) for concepts in CONCEPTS]
TEXTS = {
    "en": "The dog drank water;A woman bought books;Children ate bread;Men opened the door",
    "de": "Der Hund trinkt Wasser;Frauen kaufen Bücher;Das Kind isst Brot;Der Mann öffnet die Tür",
    "nl": "De hond drinkt water;De vrouw koopt een boek;Het kind eet brood;De man opent de deur",
    "it": "Il cane beve acqua;La donna compra un libro;Il bambino mangia pane;Uomini aprono porte",
}


@pytest.mark.parametrize("code", TEXTS)
def test_shifted_texts_are_told_from_the_right_ones(code):
    lang, texts = load_lang(code), TEXTS[code].split(";")
    shifted = texts[1:] + texts[:1]
    check_texts(zip(DRSS, texts, strict=True), "texts", "drss", lang)
    with pytest.raises(InputError, match="do not belong"):
        check_texts(zip(DRSS, shifted, strict=True), "texts", "drss", lang)
    for drs, own, other in zip(DRSS, texts, shifted, strict=True):
        assert not is_foreign(drs, labelled(own), lang)
        assert is_foreign(drs, labelled(other), lang)


def test_words_that_the_lexicon_lacks_are_no_evidence():
    drs = parse(SBN.format("wombat", "gnaw", "rhubarb"))
    assert not is_foreign(
        drs, labelled("Ein Plumpbeutler benagt Krauskohlstrünke"), load_lang("de")
    )


@pytest.mark.parametrize(
    ("drs", "words"),
    [
        ("male.n.02 snore.v.01 Agent -1", "He sneezed"),
        ('male.n.02 Name "Yeddsin" pancrea.n.01 User -1', "Yeltsin 's pancreas"),
        ("car.n.01 stop.v.01 Theme -1", "The jalopy/car.n.01 halted/stop.v.01"),
    ],
)
def test_a_bad_parse_is_not_foreign(drs, words):
    assert not is_foreign(parse(drs), labelled(words), load_lang())


def test_the_merger_leaves_a_foreign_drs_alone():
    drs = parse("male.n.02 jump.v.01 Theme -1 Destination +1 train.n.01")
    labelling = labelled("Nora heard a whistle", "Experiencer 1 0", "Stimulus 1 3")
    merged = Merger(calibration=RECKLESS).merge(drs, labelling)
    assert (merged.drs.source, merged.edits, merged.foreign) == (drs.source, [], True)
