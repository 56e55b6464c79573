"""No test text of any release reaches anything that ships."""

import re

import pytest

from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.lang.spelling import fingerprint
from spacy_drs_roles.srl.formats import layers
from spacy_drs_roles.srl.seen_texts import SeenTexts
from spacy_drs_roles.workflow.corpora.propbank import ewt_gold
from spacy_drs_roles.workflow.corpora.sets import OPTIONAL_SETS, corpus_sets
from spacy_drs_roles.workflow.leakage import HeldOut, Leakage
from spacy_drs_roles.workflow.sources import OTHER_LANGUAGES, Sources


def test_documents_match_by_id_or_by_text():
    dev = HeldOut.of([("a", "Goats bleat."), ("b", "Owls hoot.")])
    rules = Leakage(dev, HeldOut.of([("b", "Owls hooted."), ("c", "Cows moo.")]))
    documents = [("a", "New."), (None, "GOATS bleat!"), ("b", "Owls hoot."), ("z", "cows, moo")]
    assert not any(rules.may_learn(*document) for document in documents)
    assert [rules.may_fit(*document) for document in documents] == [False, True, False, False]
    assert rules.may_learn("z", "Hens peck.")
    assert not rules.may_fit("z", "Hens peck.")


def read_tests(shared, lang):
    """Found by the names of their files, so that a set which the rules forget is caught."""
    texts = []
    for path in shared.glob(f"data/*/*/*/data/*/split/{lang}/test/*.sbn"):
        texts += path.read_text().splitlines()[1::4]
    for name in ("test", "eval"):
        for path in shared.glob(f"data/*/*/*/parsing/layer_data/*/{lang}/gold/{name}.conll"):
            texts += [" ".join(token.word for token in one.tokens) for one in layers.load(path)]
    assert len(texts) > 2_000
    return texts


@pytest.fixture(scope="module")
def training_texts(shared):
    """Each English set that something learns from. The paper's own settings ship nothing."""
    sets = {}
    for name, documents in corpus_sets(Sources(shared / "data")):
        if not re.search(r"dev|test|paper|multilingual|(^|\W)(de|nl|it)\W", name):
            try:
                sets[name] = {getattr(document, "text", document) for document in documents}
            except FileNotFoundError:
                assert name in OPTIONAL_SETS
    return sets


def test_no_english_training_set_has_a_test_text(shared, training_texts):
    ewt = [gold.text for gold in ewt_gold(Sources(shared / "data"), "test")]
    pmb = set(map(fingerprint, read_tests(shared, "en")))
    assert {"train.jsonl", "silver.jsonl", "ewt-train.jsonl", "unlabelled.txt"} <= {*training_texts}
    for name, texts in training_texts.items():
        keys = set(map(fingerprint, texts))
        assert len(keys) > 3_000
        assert not keys & pmb, name
        assert name in ("train.jsonl", "silver.jsonl") or keys.isdisjoint(map(fingerprint, ewt))


def test_the_lexicon_has_no_word_that_only_test_texts_have(shared, training_texts):
    def words(texts):
        return set(re.findall(r"[a-z]{3,}", " ".join(texts).lower()))  # not the "wo" of "won't"

    learnt = words(training_texts["train.jsonl"] | training_texts["silver.jsonl"])
    only_in_tests = words(read_tests(shared, "en")) - learnt
    assert len(only_in_tests) > 1_000
    assert not only_in_tests & set(load_lang().lexicon.words)


def test_the_other_languages_rules_refuse_each_test_text(shared):
    rules = Leakage.read(Sources(shared / "data"), "de")
    for lang in OTHER_LANGUAGES:
        assert not any(rules.may_learn(None, text) for text in read_tests(shared, lang))


@pytest.mark.parametrize("lang", ["en", *OTHER_LANGUAGES])
def test_the_bundled_weights_saw_no_test_text(shared, lang):
    seen = SeenTexts.bundled(lang)
    if seen is None:
        pytest.skip("no hashes are bundled for this language")
    assert not [text for text in read_tests(shared, lang) if text in seen]
