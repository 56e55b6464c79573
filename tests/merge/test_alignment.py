import pytest
from merge_builder import clauses, labelled

from spacy_drs_roles.align.anchors import anchored_tokens
from spacy_drs_roles.drs import parse
from spacy_drs_roles.drs.graph import Graph
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge.alignment import Alignment
from spacy_drs_roles.merge.alignment.beliefs import Beliefs
from spacy_drs_roles.merge.alignment.fits import KeyedWords
from spacy_drs_roles.srl.frames import scored_pairs


def mentions(drs, words, *roles):
    """For each referent that has any, the positions of its words."""
    drs = parse(drs) if isinstance(drs, str) else drs
    labelling = labelled(words, *roles)
    anchors = anchored_tokens(drs, labelling)
    beliefs = Beliefs(scored_pairs(labelling), len(labelling.tokens))
    alignment = Alignment(
        Graph(drs.clauses), KeyedWords.of(labelling, load_lang()), beliefs, anchors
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
