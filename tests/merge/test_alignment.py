import pytest
from merge_builder import RECKLESS, TRUSTING, clauses, labelled

from spacy_drs_roles.align.anchors import anchored_tokens
from spacy_drs_roles.drs import parse
from spacy_drs_roles.drs.graph import Graph
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.merge.alignment import Alignment
from spacy_drs_roles.merge.alignment.beliefs import Beliefs
from spacy_drs_roles.merge.alignment.fits import KeyedWords
from spacy_drs_roles.srl.frames import scored_pairs


def mentions(drs, words, *roles, lang="en", senses=None):
    """For each referent that has any, the positions of its words."""
    drs = parse(drs) if isinstance(drs, str) else drs
    labelling = labelled(words, *roles)
    labelling.senses = senses or {}
    anchors = anchored_tokens(drs, labelling)
    beliefs = Beliefs(scored_pairs(labelling), len(labelling.tokens))
    alignment = Alignment(
        Graph(drs.clauses), KeyedWords.of(labelling, load_lang(lang)), beliefs, anchors
    )
    found = {}
    for token, nodes in enumerate(alignment.mentioned):
        for node in nodes:
            found.setdefault(node.variable, []).append(token)
    return found


def test_repeated_concepts_follow_their_roles_against_the_order():
    drs = "dog.n.01 small.a.01 AttributeOf -1 dog.n.01 big.a.01 AttributeOf -1"
    found = mentions(drs, "big dogs and small dogs", "AttributeOf 0 1", "AttributeOf 3 4")
    assert found == {"x0": [4], "x1": [3], "x2": [1], "x3": [0]}


def test_names_tell_people_apart_and_pronouns_mention_them_again():
    drs = 'male.n.02 Name "Omar" male.n.02 Name "Ivo" lend.v.01 Agent -1 pen.n.01 User -2'
    found = mentions(drs, "Ivo lent Omar his pen", "Agent 1 0", "User 4 3")
    assert (found["x0"], found["x1"]) == ([2], [0, 3])


@pytest.mark.parametrize(
    ("drs", "words", "sharing"),
    [
        ("person.n.01 Role +1 baker.n.01", "the baker", {"x0": [1], "x1": [1]}),
        ("measure.n.02 Quantity 3 Unit +1 day.n.01", "three days", {"x0": [1], "x1": [1]}),
        ("tall.a.01 Degree +1 more.r.01", "taller", {"x0": [0], "x1": [0]}),
        ("calm.a.01 Degree +1 more.r.01", "more calm", {"x0": [1], "x1": [0]}),
    ],
)
def test_referents_that_share_a_word(drs, words, sharing):
    assert mentions(drs, words) == sharing


def test_a_wrong_or_missing_concept_takes_the_word_that_is_left():
    drs = clauses('b1 REF x1; b1 stew "n.01" x1; b1 REF e1; b1 Theme e1 x1')
    found = mentions(drs, "Potions/potion.n.01 fizz/fizz.v.01", "Theme 1 0")
    assert found == {"x1": [0], "e1": [1]}


def test_tense_and_a_silent_hearer_have_no_word():
    drs = "person.n.01 EQU hearer run.v.01 Agent -1 Time +1 Manner +2 time.n.08 EQU now fast.r.01"
    assert mentions(drs, "Run fast", "Manner 0 1") == {"x1": [0], "x3": [1]}


def test_a_concept_is_found_inside_its_chunk():
    drs = "dog.n.01 % The old dog [0-11]\nbark.v.01 Agent -1 % barked. [12-19]\n"
    assert mentions(drs, "The old dog barked .", "Agent 3 2") == {"x0": [2], "x1": [3]}


def test_anchors_are_found_in_other_spacing_and_tokens():
    drs = parse(
        'b1 REF x1 % New~York [2...10]\nb1 city "n.01" x1 % New~York [2...10]\n'
        "% is [12...14]\nb1 NEGATION b2 % n’t [14...17]\n"
    )
    found = anchored_tokens(drs, labelled("New York isn't"))
    assert {anchor.start: list(tokens) for anchor, tokens in found.items()} == {
        2: [0, 1],
        12: [2],
        14: [2],
    }


def test_we_is_the_speaker_of_pmb_5():
    drs = "person.n.01 Sub speaker jump.v.01 Stimulus -1 Destination +1 train.n.01"
    labelling = labelled("We jumped into the train", "Theme 1 0", "Destination 1 4")
    merged = Merger(calibration=TRUSTING).merge(parse(drs), labelling)
    assert merged.drs.source == drs.replace("Stimulus", "Theme")


@pytest.mark.parametrize(
    ("drs", "words", "expected"),
    [
        ("oil_tanker.n.01 fuel.n.01", "oil tankers and petrol", {"x0": [0, 1]}),
        ('male.n.02 Name "Ivo de Wit"', "Mr Ivo de Wit", {"x0": [1, 2, 3]}),
        ("fuel-efficient.a.01 fuel.n.01", "fuel , fuel - efficient", {"x0": [2, 4], "x1": [0]}),
        ('country.n.02 Name "us" quantity.n.01 EQU 3000', "U.S. 3,000", {"x0": [0], "x1": [1]}),
        ("quantity.n.01 EQU 2000 hen.n.01", "a/ thousand/ hens/hen.n.01", {"x0": [1], "x1": [2]}),
        ("calm.a.01 Degree +1 most.r.01", "most/ calm/calm.a.01", {"x0": [1], "x1": [0]}),
        ('pancrea.n.01 male.n.02 Name "Yeddsin"', "Yeltsin 's pancreas", {"x0": [2], "x1": [0]}),
    ],
)
def test_names_and_concepts_in_several_words_or_other_spellings(drs, words, expected):
    assert mentions(drs, words) == expected


def test_a_group_has_its_conjunction_or_no_word():
    drs = "hen.n.01 entity.n.01 Sub -1 Sub +1 fox.n.01"
    assert mentions(drs, "that hens and foxes")["x1"] == [2]
    assert "x1" not in mentions(drs, "that hens , foxes", "Theme 0 1")


def test_every_concept_that_the_labeller_weighs_can_align():
    senses = {1: (("car.n.01", 0.6), ("truck.n.01", 0.3))}
    assert mentions("truck.n.01", "the jalopy", senses=senses) == {"x0": [1]}


def test_a_clause_is_found_far_from_its_turn():
    nouns = [f"{letter}fish" for letter in "abcdefghijklmnop"]
    drs = " ".join(f"{noun}.n.01" for noun in [*nouns, "zebra"])
    assert mentions(drs, " the ".join(["zebra", *nouns]))["x16"] == [0]


@pytest.mark.parametrize(
    ("lang", "drs", "words", "roles", "expected"),
    [
        (
            "de",
            "work.n.01 begin.v.01 Theme -1",
            "Die Arbeit fängt an .",
            [],
            {"x0": [1], "x1": [2]},
        ),
        ("nl", "male.n.02 call.v.03 Agent -1", "Hij belt op .", [], {"x0": [0], "x1": [1]}),
        ("de", "cat.n.01 die.v.01 Patient -1", "Die Katze starb", [], {"x0": [1], "x1": [2]}),
        ("de", "old.a.01 house.n.01", "das alte Gartenhaus", [], {"x0": [1], "x1": [2]}),
        (
            "de",
            "male.n.02 sharpen.v.01 Agent -1 Patient +1 knife.n.01",
            "weil er wohl doch auch noch nicht ganz so oft das Messer wetzte",
            ["Agent 12 1", "Patient 12 11"],
            {"x0": [1], "x1": [12], "x2": [11]},
        ),
        (
            "it",
            "person.n.01 EQU speaker see.v.01 Experiencer -1 Stimulus +1 female.n.02",
            "La vedo",
            ["Stimulus 1 0"],
            {"x1": [1], "x2": [0]},
        ),
        ("it", "dog.n.01 house.n.01", "il cane nella casa", [], {"x0": [1], "x1": [3]}),
    ],
    ids=[
        "separable",
        "separable-nl",
        "false-friend",
        "compound",
        "verb-final",
        "clitic",
        "fused-preposition",
    ],
)
def test_other_languages(lang, drs, words, roles, expected):
    assert mentions(drs, words, *roles, lang=lang) == expected


@pytest.mark.parametrize(
    ("lang", "drs", "words", "roles"),
    [
        (
            "it",
            "male.n.02 love.v.01 Experiencer -1 Stimulus +1 male.n.02",
            "Lo/male.n.02 ama/love.v.01",
            ["Stimulus 1 0"],
        ),
        (
            "it",
            "female.n.02 eat.v.01 Agent -1",
            "Mangia/eat.v.01 sempre/time.n.08",
            ["Time 0 1"],
        ),
        (
            "it",
            "person.n.01 EQU speaker lose.v.01 Agent -1 Theme +2 person.n.01 EQU speaker "
            "book.n.01 User -1",
            "Ho/ perso/lose.v.01 il/ mio/person.n.01 libro/book.n.01",
            ["Theme 1 4", "User 4 3"],
        ),
        (
            "it",
            "male.n.02 love.v.01 Experiencer -1 Stimulus +1 dog.n.01 Owner -2",
            "Ama/love.v.01 il/ suo/male.n.02 cane/dog.n.01",
            ["Stimulus 0 3", "Owner 3 2"],
        ),
        (
            "en",
            "person.n.01 EQU hearer wash.v.01 Agent -1 Patient +1 hand.n.01 PartOf -2",
            "Wash/wash.v.01 your/person.n.01 hands/hand.n.01",
            ["Patient 0 2", "PartOf 2 1"],
        ),
    ],
)
def test_a_subject_without_a_word_keeps_its_role(lang, drs, words, roles):
    merger = Merger(calibration=RECKLESS, edits="roles", lang=lang)
    assert merger.merge(parse(drs), labelled(words, *roles)).edits == []
