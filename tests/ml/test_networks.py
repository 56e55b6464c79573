from pathlib import Path

import pytest
import spacy
import torch
from labeller_builder import save_verbnet
from transformers import AutoModel, AutoTokenizer

from spacy_drs_roles.ml import layers
from spacy_drs_roles.ml.encoders.transformer import PackedTransformer
from spacy_drs_roles.ml.encoders.verbnet import read_verbnet
from spacy_drs_roles.ml.head import RoleHead
from spacy_drs_roles.ml.inventory import Inventory, decode_tag, encode_tag
from spacy_drs_roles.ml.targets import compute_loss, make_targets
from spacy_drs_roles.ml.windows import make_batch
from spacy_drs_roles.srl.frames import Argument, Candidate, Frame
from spacy_drs_roles.srl.tokens import from_words

BLANK = spacy.blank("en")
INVENTORY = Inventory(["Agent", "Theme"], {}, frozenset())


def test_the_packed_encoder_equals_the_pretrained_one(tiny_bert):
    network = PackedTransformer.from_pretrained(tiny_bert, frozen_layers=0, mixed_precision=False)
    packed = network.eval()(make_batch([BLANK("Ida sold boats"), BLANK("the dog ran to york")]))
    pretrained, tokenizer = (
        AutoModel.from_pretrained(tiny_bert),
        AutoTokenizer.from_pretrained(tiny_bert),
    )
    first, second = (
        pretrained(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]
        for text in ("Ida sold boats", "the dog ran to york")
    )
    assert torch.allclose(packed, torch.cat([first[[1, 2, 4]], second[1:6]]), atol=1e-5)


@pytest.mark.parametrize("has_kernel", [True, False])
def test_a_compressed_layer_is_close_to_the_original(monkeypatch, has_kernel):
    monkeypatch.setattr(layers, "HAS_INT8_KERNEL", has_kernel)
    torch.manual_seed(0)
    dense, rows = layers.Dense(64, 32), torch.randn(9, 64)
    with torch.no_grad():
        exact = dense(rows)
        dense.compress()
        assert dense.weight.dtype == torch.int8
        assert torch.allclose(dense(rows), exact, atol=0.06)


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


def role_gradients(labelling):
    """The size of the gradient on each pair's role logits."""
    windows = make_batch([BLANK(labelling.text)]).windows
    targets = make_targets(windows, [labelling], INVENTORY, torch.device("cpu"))
    head = RoleHead(width=8, hidden=8, beam=[1.0, 1.0], inventory=INVENTORY.to_dict())
    scores = head.eval()(torch.ones(3, 8), windows, (), targets.pairs)
    (gradient,) = torch.autograd.grad(compute_loss(scores, targets), scores.roles)
    return dict(zip(map(tuple, scores.pairs.tolist()), gradient.abs().sum(1).tolist(), strict=True))


def test_an_open_predicate_is_not_taught_that_it_has_no_more_roles():
    labelling = from_words(["Ida", "sold", "boats"])
    labelling.frames = [Frame(1, (Argument("Agent", 0, 0, 1),))]
    assert role_gradients(labelling)[1, 2] > 0
    labelling.open_predicates = [1]
    gradients = role_gradients(labelling)
    assert gradients[1, 2] == 0
    assert gradients[1, 0] > 0 and gradients[0, 2] > 0


def test_model_labelled_probabilities_become_soft_targets():
    labelling = from_words(["Ida", "sold", "boats"])
    argument = Argument("Agent", 0, 0, 1, 0.5, alternatives=(("Theme", 0.25),))
    labelling.frames = [Frame(1, (argument,))]
    labelling.candidates = [Candidate(1, 2, (("Theme", 0.125),))]
    windows = make_batch([BLANK(labelling.text)]).windows
    targets = make_targets(windows, [labelling], INVENTORY, torch.device("cpu"))
    assert targets.roles.tolist() == [[0.25, 0.5, 0.25], [0.875, 0.0, 0.125]]


def test_a_verbnet_subclass_inherits_its_features(tmp_path):
    verbs = read_verbnet(Path(save_verbnet(tmp_path)))
    assert {"class deal-13.1", "family 13", "role Agent"} < set(verbs["sell"])
    assert verbs["rent"] == verbs["sell"] | {"role Asset": 1.0}
