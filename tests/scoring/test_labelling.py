import json

import pytest

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.scoring.labelling import pair_labellings, score_labellings
from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words


def labelled(words, frames, text=None):
    labelling = from_words(words.split(), text)
    labelling.frames = [Frame(verb, tuple(arguments)) for verb, arguments in frames.items()]
    return labelling


def head(role, index, **fields):
    return Argument(role, index, index, index + 1, **fields)


def score(predicted, gold, **options):
    return score_labellings([(predicted, gold)], **options)


def test_each_measure_forgives_its_own_kind_of_mistake():
    words = "Ann gave the dog a bone"
    gold = labelled(
        words, {1: [head("Agent", 0), Argument("Recipient", 3, 2, 4), head("Theme", 5)]}
    )
    predicted = labelled(
        words, {1: [head("Agent", 0), head("Recipient", 3), head("Patient", 5)], 5: [head("Of", 3)]}
    )
    scores = score(predicted, gold)
    assert scores.roles == (2, 4, 3)
    assert scores.heads == (3, 4, 3)
    assert scores.spans == (1, 4, 3)
    assert scores.predicates == (1, 2, 1)
    assert scores.by_role["Theme"] == (0, 0, 1)
    assert scores.by_role["Patient"] == (0, 1, 0)
    assert score(predicted, gold, gold_predicates=True).roles == (2, 3, 3)


def test_direction_counts():
    gold = labelled("cold soup", {0: [head("Attribute", 1, inverse=True)]})
    assert score(labelled("cold soup", {0: [head("Attribute", 1)]}), gold).roles == (0, 1, 1)


@pytest.mark.parametrize("text", [None, "Ann left  New York."])
@pytest.mark.parametrize("index", [2, 3])
def test_a_token_counts_as_the_gold_token_that_contains_it(text, index):
    gold = labelled("Ann left New~York .", {1: [head("Source", 2)]})
    predicted = labelled("Ann left New York .", {1: [Argument("Source", index, 2, 4)]}, text)
    scores = score(predicted, gold)
    assert scores.roles == scores.spans == (1, 1, 1)


def test_a_token_that_spans_gold_tokens_counts_as_their_last_word():
    gold = labelled("Call Acme Inc .", {0: [Argument("Theme", 2, 1, 4)]})
    scores = score(labelled("Call Acme~Inc.", {0: [head("Theme", 1)]}), gold)
    assert scores.roles == scores.spans == (1, 1, 1)


def test_what_the_gold_leaves_open_is_not_wrong():
    words = "Ann saw Bo run"
    gold = labelled(words, {1: [head("Experiencer", 0)]})
    predicted = labelled(words, {1: [head("Agent", 0), head("Stimulus", 3)], 3: [head("Agent", 2)]})
    assert score(predicted, gold).roles == (0, 3, 1)
    gold.open_predicates, gold.open_heads = [1], [2]
    scores = score(predicted, gold)
    assert (scores.roles, scores.predicates) == ((0, 1, 1), (1, 1, 1))


def test_spans_are_not_scored_against_bare_heads():
    gold = labelled("The dog ran", {2: [head("Theme", 1, head_only=True)]})
    predicted = labelled("The dog ran", {2: [Argument("Theme", 1, 0, 2), head("Agent", 0)]})
    assert score(predicted, gold).spans == (0, 0, 0)


def test_one_sentence_documents():
    documents = [labelled(words, {}) for words in ('" Go ! "', "Go . Now .", "Mr. Li left")]
    assert score_labellings(zip(documents, documents, strict=True), one_sentence=True)[0] == 2


def test_pairing_ignores_order_and_prefers_the_exact_text():
    ask, tell, other = labelled("It ran ?", {}), labelled("It ran .", {}), labelled("Go", {})
    shouted = labelled("GO !", {})
    assert pair_labellings([shouted, tell, ask], [ask, tell, other]) == [
        (ask, ask),
        (tell, tell),
        (shouted, other),
    ]
    with pytest.raises(InputError, match="1 predicted documents but 2 gold"):
        pair_labellings([ask], [ask, tell])
    with pytest.raises(InputError, match="document 2 has no prediction"):
        pair_labellings([ask, tell], [ask, other])


def test_command_on_our_files(cli, tmp_path):
    for name, role in ("predicted", "Agent"), ("gold", "Theme"):
        document = labelled("Ann ran home", {1: [head(role, 0), head("Destination", 2)]})
        (tmp_path / name).write_text(jsonl.dumps(document), encoding="utf-8")
    files = tmp_path / "predicted", tmp_path / "gold"
    result = json.loads(cli("score-roles", *files, "--json").out)
    assert (result["f1"], result["heads"]["f1"]) == (0.5, 1)
    assert "roles 1 2 2 50.00 50.00 50.00" in " ".join(cli("score-roles", *files).out.split())


@pytest.mark.parametrize(
    "name, options, f1",
    [
        ("drs_elmo.dev", [], 86.0),
        ("drs_elmo.test", [], 86.7),
        ("drs_glove.dev", [], 79.9),
        ("drs_glove.test", [], 82.2),
        ("drs_elmo.test", ["--gold-predicates", "--one-sentence"], 87.1),
    ],
)
def test_published_predictions(cli, real, name, options, f1):
    path = real("SRL-DRS", f"srl/{name}.json")
    result = json.loads(cli("score-roles", path, path, "--json", *options).out)
    assert round(100 * result["f1"], 1) == f1
