from functools import partial

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Labelling
from spacy_drs_roles.workflow.corpora.pmb import training_set
from spacy_drs_roles.workflow.corpora.unlabelled import informative_first, usable
from spacy_drs_roles.workflow.leakage import HeldOut, Leakage

TRAIN = [("a", "Hens peck."), ("b", "GOATS BLEAT!"), ("c", "hens, peck"), ("d", "Owls hoot.")]
LEAKAGE = Leakage(
    dev=HeldOut.of([("e", "Goats bleat.")]),
    test=HeldOut.of([("d", "Owls hooted."), ("f", "Cows moo.")]),
)


def test_training_keeps_the_first_of_each_text_that_is_not_held_out():
    documents = [Labelling(text, [], [], id=name) for name, text in TRAIN]
    assert [document.id for document in training_set(documents, LEAKAGE)] == ["a"]


def test_unlabelled_texts_are_not_held_out():
    texts = ["goats bleat", "Cows moo!", "?", "Ants dig.", "Bees hum loudly. Cows moo."]
    assert list(usable([*texts, "ants dig"], partial(LEAKAGE.may_learn, None))) == ["Ants dig."]


def test_long_texts_come_first_and_near_repeats_last():
    repeats = [f"I think that Omar {verb} the old goat every day" for verb in ("fed", "led", "met")]
    long = " ".join(f"word{number}" for number in range(20))
    texts = [*repeats, "Hens peck", long]
    ordered = informative_first(texts)
    assert sorted(ordered) == sorted(texts)
    assert ordered == informative_first(texts)
    assert ordered[0] == long
    assert set(ordered[-2:]) < set(repeats)


def test_a_limited_corpus(cli, shared, tmp_path):
    options = "-o", tmp_path, "--limit", 5, "--pmb-only"
    assert cli("workflow", "corpus", shared / "data", *options).status == 0
    assert [len(list(jsonl.load(path))) for path in tmp_path.glob("*.jsonl")] == [5] * 8
