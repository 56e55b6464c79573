import json
import pickle
import random
from itertools import product

import pytest
from merge_builder import RECKLESS, TRUSTING, check_merged, clauses, labelled, roles_of

from spacy_drs_roles.drs import parse, problems
from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.merge import ROLE_KINDS, Edit, Merger

CHASE = "The fox/fox.n.01 chased/chase.v.01 a hen/hen.n.01 into the barn/barn.n.01"
CHASE_ROLES = "Agent 2 1", "Theme 2 4", "Destination 2 7"
RIGHT = "fox.n.01 chase.v.01 Agent -1 Theme +1 Destination +2 hen.n.01 barn.n.01"
SOUP = 'b1 REF x1; b1 soup "n.01" x1; b1 REF s1; b1 cold "a.01" s1; b1 {}'


def merge(drs, words, *roles, **settings):
    drs = parse(drs) if isinstance(drs, str) else drs
    return Merger(calibration=TRUSTING, **settings).merge(drs, labelled(words, *roles))


WRONG = {
    "relabel": RIGHT.replace("Destination", "Location"),
    "flip": "fox.n.01 chase.v.01 Agent -1 Theme +1 hen.n.01 barn.n.01 Source -2",
    "swap": RIGHT.replace("Agent -1 Theme", "Theme -1 Agent"),
    "refill": RIGHT.replace("Agent -1 Theme +1", "Agent -1 Theme -1"),
    "insert": RIGHT.replace(" Destination +2", ""),
    "delete": RIGHT.replace("hen.n.01", "hen.n.01 Location +1"),
}


@pytest.mark.parametrize("kind", ROLE_KINDS)
def test_each_kind_of_edit_mends_its_error_and_has_a_switch(kind):
    merged = merge(WRONG[kind], CHASE, *CHASE_ROLES)
    assert (merged.drs.source, [edit.kind for edit in merged.edits]) == (RIGHT, [kind])
    others = [other for other in ROLE_KINDS if other != kind]
    assert kind not in [e.kind for e in merge(WRONG[kind], CHASE, *CHASE_ROLES, edits=others).edits]


def test_an_edit_is_plain_data_and_says_why():
    (edit,) = merge(WRONG["relabel"], CHASE, *CHASE_ROLES).edits
    assert Edit.from_dict(json.loads(json.dumps(edit.to_dict()))) == edit
    assert (edit.tokens, edit.words) == ((2, 7), ("chased", "barn"))
    assert "Destination(chased, barn) 0.99" in edit.reason
    assert 0.5 < edit.confidence <= 1


def test_the_default_follows_a_sure_labeller_and_not_a_doubtful_one():
    def result(*roles):
        return Merger().merge(parse(WRONG["relabel"]), labelled(CHASE, *roles)).drs.source

    assert result(*CHASE_ROLES) == RIGHT
    assert result(*CHASE_ROLES[:2], "Destination 2 7 0.3", "Location 2 7 0.6") == WRONG["relabel"]


def test_the_default_deletes_nothing_in_a_long_sentence_for_the_labellers_silence():
    labelling = labelled(CHASE + " so/" * 40, *CHASE_ROLES)
    assert not Merger().merge(parse(WRONG["delete"]), labelling).edits


def test_barred_roles_are_not_written():
    for kind in ("relabel", "insert"):
        merged = merge(WRONG[kind], CHASE, *CHASE_ROLES, never_insert=["Destination"])
        assert merged.drs.source == WRONG[kind]


@pytest.mark.parametrize("words", [CHASE, "", "The fox chased a hen into the barn"])
def test_a_labelling_without_roles_changes_nothing(words):
    assert merge(RIGHT, words).edits == []


def test_the_silence_of_a_labeller_of_verbs_deletes_nothing():
    assert merge(WRONG["delete"], "The fox chased a hen into the barn", *CHASE_ROLES).edits == []


@pytest.mark.parametrize(
    ("release", "written"),
    [
        ("2.2.0", "Theme s1 x1"),
        ("3.0.0", "Attribute x1 s1"),
        ("4.0.0", "AttributeOf s1 x1"),
        (None, "Experiencer s1 x1"),
    ],
)
def test_an_attribute_is_written_as_the_release_writes_it(release, written):
    drs = clauses(SOUP.format("Experiencer s1 x1"))
    merged = merge(drs, "The soup is cold", "AttributeOf 3 1", release=release)
    assert roles_of(merged.drs) == {written}


@pytest.mark.parametrize(
    ("release", "role"),
    [("2.2.0", "Theme s1 x1"), (None, "Theme s1 x1"), ("4.0.0", "Attribute x1 s1")],
)
def test_another_way_to_write_the_same_role_is_left(release, role):
    drs = clauses(SOUP.format(role))
    assert not merge(drs, "The soup is cold", "AttributeOf 3 1", release=release).edits


@pytest.mark.parametrize(("release", "roles"), [("3.0.0", {'Agent e1 "speaker"'}), (None, set())])
def test_a_constant_is_inserted_only_where_the_release_has_one(release, roles):
    drs = clauses('b1 REF e1; b1 swim "v.01" e1')
    assert roles_of(merge(drs, "I swam", "Agent 1 0", release=release).drs) == roles


def test_a_clausal_argument_stays_a_proposition():
    drs = "male.n.02 hope.v.01 Agent -1 Proposition +1 ATTRIBUTION -1 dog.n.01 bark.v.01 Agent -1"
    words = "He/male.n.02 hopes/hope.v.01 dogs/dog.n.01 bark/bark.v.01"
    assert not merge(drs, words, "Agent 1 0", "Topic 1 3", "Agent 3 2").edits


@pytest.mark.parametrize("role", ["Time", "Causer"])
def test_a_subordinate_clause_gets_no_role(role):
    drs = "hen.n.01 flee.v.01 Theme -1 EXPLANATION <1 dog.n.01 bark.v.01 Agent -1"
    words = "Hens/hen.n.01 fled/flee.v.01 as/ dogs/dog.n.01 barked/bark.v.01"
    assert not merge(drs, words, "Theme 1 0", f"{role} 1 4", "Agent 4 3").edits


def test_tense_is_never_deleted():
    drs = "dog.n.01 bark.v.01 Agent -1 Time +1 time.n.08 TPR now"
    assert not merge(drs, "Dogs/dog.n.01 barked/bark.v.01 today/time.n.08", "Agent 1 0").edits


def test_an_edit_that_would_make_a_cycle_is_left_out_and_the_others_are_made():
    drs = "fox.n.01 chase.v.01 Agent -1 Theme +1 hen.n.01 Location +1 barn.n.01"
    roles = "Causer 2 1", "Theme 2 4", "Location 4 7", "Goal 7 2"
    assert merge(drs, CHASE, *roles).drs.source == drs.replace("Agent", "Causer")


ILL_FORMED = [
    "fox.n.01 chase.v.01 Theme -1 Agent +5",
    'b1 REF e1\nb1 chase "v.01" e1\nb1 Theme e1 x9\n',
    'b1 REF e1\nb1 chase "v.01" e1\nb1 Theme e1\n',
]


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        *product(ILL_FORMED, [{"edits": "roles"}, {"policy": "paper"}]),
        ('b1 REF x1\nb1 alwayswrong "n.01" x1\n', {}),
        ("", {}),
    ],
)
def test_a_dummy_passes_through_and_without_repair_so_does_an_ill_formed_drs(source, settings):
    merged = merge(source, CHASE, *CHASE_ROLES, **settings)
    assert (merged.drs.source, merged.edits, merged.ill_formed) == (source, [], True)


@pytest.mark.parametrize("source", ILL_FORMED)
def test_repair_comes_first(source):
    merged = merge(source, CHASE, *CHASE_ROLES)
    assert merged.edits[0].kind == "repair"
    assert not (merged.ill_formed or problems(merged.drs) or problems(merged.repaired))


def test_a_repaired_drs_gets_the_other_edits():
    merged = merge(WRONG["relabel"] + " Agent", CHASE, *CHASE_ROLES)
    assert (merged.drs.source, [e.kind for e in merged.edits]) == (RIGHT, ["repair", "relabel"])


@pytest.mark.parametrize(
    "settings",
    [{"policy": "x"}, {"release": "x"}, {"never_insert": "x"}, {"edits": ["x"]}, {"matching": "x"}],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(DrsRolesError, match="'x' is no .*choose from"):
        Merger(**settings)


def test_a_merger_can_be_sent_to_another_process():
    merger = pickle.loads(pickle.dumps(Merger(calibration=TRUSTING)))
    assert merger.merge(parse(WRONG["swap"]), labelled(CHASE, *CHASE_ROLES)).drs.source == RIGHT


def test_a_long_document_is_mended_throughout():
    copies = 300
    roles = [
        f"{name} {int(predicate) + 8 * copy} {int(head) + 8 * copy}"
        for copy in range(copies)
        for name, predicate, head in map(str.split, CHASE_ROLES)
    ]
    merged = merge(" ".join([WRONG["relabel"]] * copies), " ".join([CHASE] * copies), *roles)
    assert merged.drs.source == " ".join([RIGHT] * copies)


WORDS = """he/male.n.02 his/male.n.02 it/entity.n.01 I/person.n.01 my/ you/ the/ fox/fox.n.01
    saw/see.v.01 ran/run.v.01 red/red.a.01 more/more.r.01 today/time.n.08 cook/cook.n.01
    that/proposition.n.01 metres/measure.n.02 Anna/female.n.02 Lee/male.n.02 foxes/foox.n.01"""
SENSES = "fox.n.01 fox.n.02 see.v.01 see.v.02 red.a.01 red.n.01 cook.n.01 male.n.02"
LABELS = "Agent Theme AttributeOf Attribute PartOf Role Degree Time Unit Proposition Sub"


def random_case(rng):
    labels = LABELS.split()
    words = rng.choices(WORDS.split(), k=rng.randint(1, 8))
    synsets = [synset for word in words if (synset := word.partition("/")[2])]
    synsets += rng.choices(["person.n.01", "time.n.08", "fox.n.01"], k=rng.randint(1, 2))
    size = len(synsets)
    sbn, lines = [], []
    for index, synset in enumerate(synsets):
        lemma, _, sense = synset.partition(".")
        sbn.append(synset)
        lines += [f"b1 REF x{index}"] + [f'b1 {lemma} "{sense}" x{index}'] * (rng.random() < 0.9)
        for _ in range(rng.randint(0, 2)):
            name, target = rng.choice([*labels, "EQU"]), rng.randrange(size + 1)
            is_constant = target == size
            sbn.append(f"{name} speaker" if is_constant else f"{name} {target - index:+}")
            lines.append(f"b1 {name} x{index} " + ('"speaker"' if is_constant else f"x{target}"))
        if rng.random() < 0.2:
            name = rng.choice(["Ann", "Anna", "Bo"])
            sbn.append(f'Name "{name}"')
            lines.append(f'b1 Name x{index} "{name.lower()}"')
    pairs = [rng.choices(range(len(words)), k=2) for _ in range(rng.randint(0, 7))]
    roles = [f"{rng.choice(labels)} {a} {b} {rng.choice([0.2, 0.6, 0.99])}" for a, b in pairs]
    drs = parse(" ".join(sbn)) if rng.random() < 0.5 else clauses(";".join(lines))
    labelling = labelled(" ".join(words), *roles)
    for token in range(len(words)) if rng.random() < 0.5 else ():
        senses = rng.sample(SENSES.split(), 2)
        labelling.senses[token] = tuple(
            zip(senses, rng.choice([(0.9, 0.1), (0.4, 0.3)]), strict=True)
        )
    return drs, labelling


@pytest.mark.parametrize(
    "settings",
    [{}, {"calibration": TRUSTING}, {"calibration": RECKLESS}, {"policy": "paper"}],
)
def test_merging_touches_only_what_it_names_spoils_nothing_and_is_idempotent(settings):
    rng = random.Random(0)
    edited = 0
    for _ in range(600):
        drs, labelling = random_case(rng)
        merger = Merger(release=rng.choice([None, "2.2.0", "3.0.0", "4.0.0"]), **settings)
        merged = merger.merge(drs, labelling)
        edited += bool(merged.edits)
        check_merged(merger, drs, labelling, merged)
    assert edited > 10


def test_propbank_labels_are_refused_with_the_fix():
    labelling = labelled(CHASE, "ARG0 2 1")
    labelling.label_set = "propbank"
    with pytest.raises(DrsRolesError, match='labels="pmb"'):
        Merger().merge(parse(RIGHT), labelling)
