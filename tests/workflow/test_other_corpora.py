import random

import pytest
from srl_samples import triples

from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.lang.spelling import fingerprint
from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.formats import layers
from spacy_drs_roles.srl.frames import ANY_ROLE, Argument, Frame
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.workflow.corpora.doubts import with_doubts, without_guesses
from spacy_drs_roles.workflow.corpora.other_languages import other_sets
from spacy_drs_roles.workflow.corpora.other_languages.projection import carry_over
from spacy_drs_roles.workflow.corpora.other_languages.word_alignment import MAX_WORDS, align_words
from spacy_drs_roles.workflow.sources import OTHER_LANGUAGES, Sources


def labelled(words, *roles):
    """Words such as `saw/see.v.01`, and roles such as (1, "Agent", 0)."""
    tokens, synsets = zip(*(word.partition("/")[::2] for word in words.split()), strict=True)
    labelling = from_words(tokens)
    concepts, senses = zip(*map(layers.split_synset, synsets), strict=True)
    labelling.tags = {"concept": list(concepts), "sense": list(senses)}
    for predicate in sorted({role[0] for role in roles}):
        own = [Argument(role, i, i, i + 1, 0.9) for verb, role, i in roles if verb == predicate]
        labelling.frames.append(Frame(predicate, tuple(own)))
    return labelling


def test_clauses_of_time_and_hidden_roles_teach_nothing():
    words = "When it rained/rain.v.01 , I knew/know.v.01 hens/hen.n.01 hid/hide.v.02"
    labelling = with_doubts(labelled(words, (5, "Proposition", 7)), load_lang())
    assert (labelling.open_heads, triples(labelling)) == ([2], {("knew", ANY_ROLE, "hid")})


def test_a_made_up_concept_and_its_roles_teach_nothing():
    labelling = without_guesses(labelled("Vögel/bird.n.01 sangen/sangen.v.01", (1, "Patient", 0)))
    assert labelling.tags["concept"] == ["bird", None]
    assert triples(labelling) == {("sangen", ANY_ROLE, "Vögel")}


def test_co_occurrence_aligns_shuffled_words():
    generator = random.Random(0)
    texts = [generator.sample(range(40), 5) for _ in range(300)]
    pairs = [([f"a{i}" for i in text], [f"b{i}" for i in sorted(text)]) for text in texts]
    *links, empty, long = align_words([*pairs, ([], ["b1"]), (["a1"] * (MAX_WORDS + 1), ["b1"])])
    assert links == [{i: sorted(text).index(word) for i, word in enumerate(text)} for text in texts]
    assert empty == long == {}


ITALIAN = [
    ("I see the cat", "Vedo il gatto"),
    ("I see the dog", "Vedo il cane"),
    ("I feed the dog", "Nutro il cane"),
    ("the cat sleeps", "il gatto dorme"),
    ("Tom sees him", "Tom lo vede"),
    ("Tom sleeps", "Tom dorme"),
    ("the dog sleeps", "il povero vecchio cane malato dorme"),
] * 3


def test_labels_are_carried_over_to_well_aligned_translations():
    seeing = (1, "Experiencer", 0), (1, "Stimulus", 3)
    english = [
        labelled("I see/see.v.01 the cat/cat.n.01", *seeing),
        labelled("Tom/male.n.02 sees/see.v.01 him/male.n.02", seeing[0], (1, "Stimulus", 2)),
        labelled("the dog/dog.n.01 sleeps/sleep.v.01", (2, "Agent", 1)),
    ]
    english[0].senses = {3: (("cat.n.01", 0.8),)}
    carried = {one.text: one for one in carry_over(english, ITALIAN, load_lang("it"))}
    assert {text: triples(one) for text, one in carried.items()} == {
        "Vedo il gatto": {("Vedo", "Stimulus", "gatto")},
        "Tom lo vede": {("vede", "Experiencer", "Tom"), ("vede", "Stimulus", "lo")},
    }
    cat = carried["Vedo il gatto"]
    assert (cat.tags["concept"], cat.senses) == (["see", "", "cat"], {2: (("cat.n.01", 0.8),)})
    assert (cat.open_predicates, cat.frames[0].arguments[0].score) == ([], 0.9)
    assert jsonl.from_dict(jsonl.to_dict(cat)) == cat


@pytest.fixture(scope="module")
def sets(shared):
    wanted = ("nl-train", "nl-dev", "nl-test", "it-gold")
    return {name: list(one) for name, one in other_sets(Sources(shared / "data")) if name in wanted}


def test_no_training_document_is_a_test_document_in_any_of_the_languages(shared, sets):
    ids, texts = set(), set()
    for lang in OTHER_LANGUAGES:
        for path in shared.glob(f"data/*/*/*/data/*/split/{lang}/test/*.sbn"):
            lines = path.read_text().splitlines()
            ids.update(lines[::4])
            texts.update(map(fingerprint, lines[1::4]))
    assert {one.id for one in sets["nl-test"]} <= ids
    for name in ("nl-train", "nl-dev", "it-gold"):
        assert len(sets[name]) > 50
        assert not [one for one in sets[name] if one.id in ids or fingerprint(one.text) in texts]
