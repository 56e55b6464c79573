"""Long documents, which are merged passage by passage."""

import random

import pytest
from merge_builder import RECKLESS, TRUSTING, check_merged, clauses, labelled, roles_of

from spacy_drs_roles.drs import parse, problems
from spacy_drs_roles.drs.graph import Graph
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.merge.alignment.fits import KeyedWords
from spacy_drs_roles.merge.passages import MIN_TOKENS_TO_CUT
from spacy_drs_roles.merge.passages.cuts import find_cuts
from spacy_drs_roles.srl.frames import scored_pairs

CHASE = "The fox/fox.n.01 chased/chase.v.01 a hen/hen.n.01 into the barn/barn.n.01 ./"
CHASE_ROLES = "Agent 2 1", "Theme 2 4", "Destination 2 7"
RIGHT = "fox.n.01 chase.v.01 Agent -1 Theme +1 Destination +2 hen.n.01 barn.n.01"
WRONG = RIGHT.replace("Destination", "Location")


def story(sentences, *extra_roles):
    """The labelling of (words, roles) pairs in a row. `extra_roles` count from the first token."""
    roles, start = list(extra_roles), 0
    for words, own in sentences:
        for name, predicate, head, *score in map(str.split, own):
            roles.append(
                " ".join([name, str(int(predicate) + start), str(int(head) + start), *score])
            )
        start += len(words.split())
    return labelled(" ".join(words for words, _ in sentences), *roles)


def cuts(drs, labelling):
    nodes = [node for node in Graph(drs.clauses).nodes.values() if node.box]
    return list(find_cuts(nodes, KeyedWords.of(labelling, load_lang()), scored_pairs(labelling)))


def test_cuts_fall_between_sentences_that_no_role_joins():
    drs, sentences = parse(" ".join([RIGHT] * 4)), [(CHASE, CHASE_ROLES)] * 4
    assert cuts(drs, story(sentences)) == [(4, 9), (8, 18), (12, 27)]
    assert cuts(drs, story(sentences, "Theme 11 19 0.01")) == [(4, 9), (12, 27)]


def test_an_edit_names_the_tokens_of_the_whole_text():
    drs = parse(" ".join([RIGHT] * 7 + [WRONG] + [RIGHT] * 2))
    merged = Merger(calibration=TRUSTING).merge(drs, story([(CHASE, CHASE_ROLES)] * 10))
    assert merged.drs.source == " ".join([RIGHT] * 10)
    assert [(edit.tokens, edit.words) for edit in merged.edits] == [((65, 70), ("chased", "barn"))]


def test_an_edit_that_would_make_a_cycle_costs_no_other():
    looped = "fox.n.01 chase.v.01 Agent -1 Theme +1 hen.n.01 Location +1 barn.n.01"
    sentences = [(CHASE, CHASE_ROLES)] * 9
    sentences.insert(4, (CHASE, ("Causer 2 1", "Theme 2 4", "Location 4 7", "Goal 7 2")))
    drs = parse(" ".join([WRONG] * 4 + [looped] + [WRONG] * 5))
    merged = Merger(calibration=TRUSTING).merge(drs, story(sentences))
    assert merged.drs.source == drs.source.replace(WRONG, RIGHT).replace(
        looped, looped.replace("Agent", "Causer")
    )


@pytest.mark.parametrize("has_anchors", [False, True])
def test_a_referent_of_an_earlier_passage_is_mentioned_again(has_anchors):
    sentences = [("Ivo/male.n.02 ran/run.v.01 ./", ["Theme 1 0"]), *[(CHASE, CHASE_ROLES)] * 8]
    sentences.append(
        ("Hens/hen.n.01 pecked/peck.v.01 him/male.n.02 ./", ["Agent 1 0", "Patient 1 2"])
    )
    labelling = story(sentences)
    lines = ['b1 Name x0 "ivo"', "b1 Theme x1 x0", "b1 Agent x76 x75", "b1 Topic x76 x0"]
    for token, (concept, sense) in enumerate(zip(*labelling.tags.values(), strict=True)):
        start, end = labelling.char_span(token, token + 1)
        anchor = f" % {labelling.tokens[token]} [{start}...{end}]" * has_anchors
        referent = "x0" if concept == "male" else f"x{token}"
        lines += [f"b1 REF {referent}", f'b1 {concept} "{sense}" {referent}{anchor}'] * bool(
            concept
        )
    drs = clauses(";".join(lines))
    assert cuts(drs, labelling)
    merged = Merger(calibration=TRUSTING).merge(drs, labelling)
    assert {role for role in roles_of(merged.drs) if "x0" in role} == {
        "Theme x1 x0",
        "Patient x76 x0",
    }


WORDS = "he/male.n.02 I/ the/ fox/fox.n.01 hen/hen.n.01 saw/see.v.01 ran/run.v.01 red/red.a.01"
LABELS = "Agent Theme AttributeOf PartOf Sub"


def random_story(rng):
    """Sentences with roles at random, of which the DRS's may reach back into earlier sentences."""
    sentences, sbn, lines = [], [], []
    count = 0
    while sum(len(words.split()) for words, _ in sentences) < 1.5 * MIN_TOKENS_TO_CUT:
        words = rng.choices(WORDS.split(), k=rng.randint(2, 6))
        pairs = [(0, len(words) - 1), *(rng.sample(range(len(words)), 2) for _ in range(2))]
        roles = [
            f"{rng.choice(LABELS.split())} {a} {b} {rng.choice([0.2, 0.99])}" for a, b in pairs
        ]
        sentences.append((" ".join(words) + " ./", roles))
        for synset in filter(None, (word.partition("/")[2] for word in words)):
            lemma, _, sense = synset.partition(".")
            sbn.append(synset)
            lines += [f"b1 REF x{count}", f'b1 {lemma} "{sense}" x{count}']
            name, back = rng.choice(LABELS.split()), rng.choice([0, 1, 1, 2, 15, count + 1])
            if 0 < back <= count:
                sbn.append(f"{name} -{back}")
                lines.append(f"b1 {name} x{count} x{count - back}")
            elif back:
                sbn.append(f"{name} speaker")
                lines.append(f'b1 {name} x{count} "speaker"')
            count += 1
    drs = parse(" ".join(sbn)) if rng.random() < 0.5 else clauses(";".join(lines))
    return drs, story(sentences)


@pytest.mark.parametrize("settings", [{}, {"calibration": TRUSTING}])
def test_merging_touches_only_roles_spoils_nothing_and_is_idempotent(settings):
    rng = random.Random(0)
    cut_and_edited = 0
    for _ in range(100):
        drs, labelling = random_story(rng)
        merger = Merger(release=rng.choice([None, "2.2.0", "4.0.0"]), **settings)
        merged = merger.merge(drs, labelling)
        cut_and_edited += bool(merged.edits and cuts(drs, labelling))
        check_merged(merger, drs, labelling, merged)
    assert cut_and_edited > 50


def test_edits_that_never_settle_end_and_spoil_nothing():
    rng, merger = random.Random(1), Merger(calibration=RECKLESS)
    for drs, labelling in (random_story(rng) for _ in range(10)):
        merged = merger.merge(drs, labelling)
        assert not problems(merged.drs)
        assert merger.merge(merged.drs, labelling).drs.source == merged.drs.source
