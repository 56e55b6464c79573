import pytest

from spacy_drs_roles.files import read_texts
from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Labelling
from spacy_drs_roles.srl.tokens import fingerprint
from spacy_drs_roles.workflow.corpora.pmb import labelled_sets, training_set
from spacy_drs_roles.workflow.corpora.unlabelled import informative_first, usable
from spacy_drs_roles.workflow.leakage import HeldOut, Leakage
from spacy_drs_roles.workflow.sources import Sources

TRAIN = [("a", "Hens peck."), ("b", "GOATS BLEAT!"), ("c", "hens, peck"), ("d", "Owls hoot.")]
LEAKAGE = Leakage(
    dev=HeldOut.of([("e", "Goats bleat.")]),
    test=HeldOut.of([("d", "Owls hooted."), ("f", "Cows moo.")]),
)


def test_training_keeps_training_ids_whose_texts_are_new():
    documents = [Labelling(text, [], [], id=name) for name, text in TRAIN]
    assert [document.id for document in training_set(documents, LEAKAGE)] == ["a"]


def test_unlabelled_texts_are_not_held_out():
    texts = ["goats bleat", "Cows moo!", "?", "Ants dig."]
    assert list(usable([*texts, "ants dig"], LEAKAGE)) == ["Ants dig."]


def test_long_texts_come_first_and_near_repeats_last():
    repeats = [f"I think that Omar {verb} the old goat every day" for verb in ("fed", "led", "met")]
    long = " ".join(f"word{number}" for number in range(20))
    texts = [*repeats, "Hens peck", long]
    ordered = informative_first(texts)
    assert sorted(ordered) == sorted(texts)
    assert ordered == informative_first(texts)
    assert ordered[0] == long
    assert set(ordered[-2:]) < set(repeats)


@pytest.fixture(scope="module")
def sources(shared):
    return Sources(shared / "data")


@pytest.fixture(scope="module")
def leakage(sources):
    return Leakage.read(sources)


def test_no_real_training_set_leaks(sources, leakage):
    held_out = {
        fingerprint(text)
        for release in ("3.0.0", "4.0.0")
        for split in ("dev", "test")
        for text in read_texts(sources.texts(release, split))
    }
    sets = {name: list(documents) for name, documents in labelled_sets(sources, leakage)}
    assert (len(sets["dev"]), len(sets["test"])) == (961, 1048)
    for name in ("train", "paper-drs-train", "paper-ccg-train"):
        texts = {fingerprint(document.text) for document in sets[name]}
        assert len(texts) == len(sets[name]) > 5_000
        assert not texts & held_out


def test_a_limited_corpus(cli, sources, tmp_path):
    assert cli("workflow", "corpus", sources.root, "-o", tmp_path, "--limit", 5).status == 0
    assert [len(list(jsonl.load(path))) for path in tmp_path.glob("*.jsonl")] == [5] * 8
    assert len(list(read_texts(tmp_path / "unlabelled.txt"))) == 5
