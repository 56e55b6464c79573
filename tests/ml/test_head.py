import itertools
import random

import numpy
import pytest
import spacy
import torch

from spacy_drs_roles.ml.head import RoleHead
from spacy_drs_roles.ml.head.concepts import ConceptFinder, ConceptInventory
from spacy_drs_roles.ml.head.inventory import Inventory, decode_tag, encode_tag
from spacy_drs_roles.ml.head.loss import compute_loss
from spacy_drs_roles.ml.head.senses import SenseScorer
from spacy_drs_roles.ml.head.targets import make_targets
from spacy_drs_roles.ml.windows import make_batch
from spacy_drs_roles.srl.decode import best_spans
from spacy_drs_roles.srl.frames import ANY_ROLE, Argument, Candidate, Frame
from spacy_drs_roles.srl.tokens import from_words

BLANK = spacy.blank("en")
INVENTORY = Inventory({"pmb": ["Agent", "Theme"], "propbank": ["ARG0"]})


@pytest.mark.parametrize(
    ("word", "value", "learnt"),
    [
        ("Carried", "carry", "carry"),
        ("He", "male", "male"),
        ("picked", "pick_up", "pick"),
        ("New York", "new~york", "york"),
        ("the", "", ""),
    ],
)
def test_spelled_tags(word, value, learnt):
    assert decode_tag("concept", word, encode_tag("concept", word, value)) == learnt


def test_a_spelling_rule_carries_over_to_unseen_words():
    assert decode_tag("concept", "buried", encode_tag("concept", "carried", "carry")) == "bury"


def sold(*arguments):
    labelling = from_words(["Ida", "sold", "boats"])
    labelling.frames = [Frame(1, arguments)]
    return labelling


def small_head():
    return RoleHead(width=8, hidden=8, beam=[1.0, 1.0], inventory=INVENTORY.to_dict()).eval()


def targets_of(labelling):
    windows = make_batch([BLANK(labelling.text)]).windows
    return windows, make_targets(windows, [[labelling]], small_head())


def role_gradients(labelling):
    """The gradient on each pair's role logits."""
    windows, targets = targets_of(labelling)
    scores = small_head()(torch.ones(3, 8), windows, targets.wanted)
    (gradient,) = torch.autograd.grad(compute_loss(scores, targets, INVENTORY), scores.roles)
    return dict(zip(map(tuple, scores.pairs.tolist()), gradient.tolist(), strict=True))


def test_an_open_predicate_is_not_taught_that_it_has_no_more_roles():
    labelling = sold(Argument("Agent", 0, 0, 1))
    assert any(role_gradients(labelling)[1, 2])
    labelling.open_predicates = [1]
    gradients = role_gradients(labelling)
    assert not any(gradients[1, 2])
    assert any(gradients[1, 0]) and any(gradients[0, 2])


def test_a_label_set_that_a_text_lacks_is_not_taught():
    gradients = role_gradients(sold(Argument("Agent", 0, 0, 1)))
    assert not any(value for row in gradients.values() for value in row[3:])


def test_an_unknown_role_teaches_only_that_there_is_one():
    no_role, agent, theme, *_ = role_gradients(sold(Argument(ANY_ROLE, 0, 0, 1)))[1, 0]
    assert no_role > 0 and agent < 0 and theme < 0


def test_model_labelled_probabilities_become_soft_targets():
    labelling = sold(Argument("Agent", 0, 0, 1, 0.5, alternatives=(("Theme", 0.25),)))
    labelling.candidates = [Candidate(1, 2, (("Theme", 0.125),))]
    roles = targets_of(labelling)[1].roles["pmb"].roles
    assert roles.tolist() == [[0.25, 0.5, 0.25, 0.0], [0.875, 0.0, 0.125, 0.0]]


@pytest.mark.parametrize(
    ("text", "token", "concept"),
    [
        ("He gave up", 1, "give_up.v.01"),
        ("She picked the old box up", 1, "pick_up.v.01"),
        ("two vacuum cleaners", 2, "vacuum_cleaner.n.01"),
        ("a well - known fact", 3, "well-known.a.01"),
        ("We won", 1, "win.v.01"),
        ("They retweeted it", 1, "retweet.v.01"),
        ("der Jagdhund", 1, "hound.n.01"),
        ("Hund", 0, "dog.n.03"),
    ],
)
def test_a_words_options(text, token, concept):
    learnt = {"hund": {"dog.n.01": 3}, "-gdhund": {"hound.n.01": 2}}
    finder = ConceptFinder(ConceptInventory([], learnt, []))
    words = text.split()
    assert concept in finder.options(words, [True] * len(words))[token].names


def test_a_words_probabilities_add_up_to_one_with_its_options_or_without():
    scorer = SenseScorer(8, ConceptInventory(["", "?", "male.n.02"], {}, ["lemma n", "form v"]))
    scorer.features.weight.data[1:].normal_()
    windows = make_batch([BLANK("boats sank")]).windows
    table = scorer.option_table(windows, [True, False])
    probabilities = scorer(torch.randn(2, 8), windows, table).probabilities
    assert "boat.n.01" in table.names[0] and not table.names[1]
    assert probabilities[3:6].sum().item() == pytest.approx(1)
    assert probabilities.sum().item() == pytest.approx(2)


def test_spans_never_overlap_and_two_neighbours_get_their_best_cut():
    chance, numbers = random.Random(0), numpy.random.default_rng(0)
    for _ in range(300):
        predicate, *heads = chance.sample(range(9), chance.randint(2, 4))
        heads.sort()
        logits = numbers.normal(size=(len(heads), 2, 9))
        for row, head in zip(logits, heads, strict=True):
            row[0, head + 1 :] = row[1, 9 - head :] = -1e4
        rows = [(head, i) for i, head in enumerate(heads)]
        spans = best_spans(predicate, rows, logits, logits.argmax(-1).tolist())
        covered = [predicate, *(i for first, last in spans for i in range(first, last + 1))]
        assert len(set(covered)) == len(covered) and set(covered) <= set(range(9))
        assert all(a <= head <= b for head, (a, b) in zip(heads, spans, strict=True))
        if len(heads) == 2 and not heads[0] < predicate < heads[1]:
            cuts = itertools.combinations(range(heads[0], heads[1] + 1), 2)
            totals = {
                c: logits[0, 1, c[0] - heads[0]] + logits[1, 0, heads[1] - c[1]] for c in cuts
            }
            assert (spans[0][1], spans[1][0]) == max(totals, key=totals.get)
