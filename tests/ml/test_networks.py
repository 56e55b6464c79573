import random
from pathlib import Path

import pytest
import spacy
import torch
from labeller_builder import save_tiny_roberta, save_verbnet
from transformers import AutoModel, AutoTokenizer

from spacy_drs_roles.ml import compressible, quantisation
from spacy_drs_roles.ml.encoders.pruning import prune_blocks
from spacy_drs_roles.ml.encoders.transformer import PackedTransformer
from spacy_drs_roles.ml.encoders.verbnet import read_verbnet
from spacy_drs_roles.ml.windows import make_batch

BLANK = spacy.blank("en")


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_packed_encoder_equals_the_pretrained_one(kind, tiny_bert, tmp_path):
    name = tiny_bert if kind == "bert" else save_tiny_roberta(tmp_path)
    texts = ["the dog ran to york", "Ida sold boats"]
    network = PackedTransformer.from_pretrained(name, mixed_precision=False)
    packed = network.eval()(make_batch([BLANK(text) for text in texts]))
    pretrained, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    expected = []
    for text in texts:
        pieces = tokenizer(f" {text}", return_tensors="pt")
        last_pieces = {word: i for i, word in enumerate(pieces.word_ids()) if word is not None}
        expected.append(pretrained(**pieces).last_hidden_state[0, list(last_pieces.values())])
    assert torch.allclose(packed, torch.cat(expected), atol=1e-5)


def test_whole_words_have_a_vector_each_whatever_their_batch_mates(tiny_bert):
    network = PackedTransformer.from_pretrained(tiny_bert).eval()
    network.spec["whole_words"] = True
    network.compress()
    docs = [BLANK("the dogs ran to yorks"), BLANK("Ida sold boats"), BLANK("Ida sold boat")]
    with torch.no_grad():
        together = network(make_batch(docs))
        alone = [network(make_batch([doc])) for doc in docs]
    assert list(map(len, alone)) == [5, 3, 3] and torch.equal(together, torch.cat(alone))
    assert not torch.allclose(alone[1][2], alone[2][2], atol=0.01)


@pytest.mark.parametrize("has_kernel", [True, False])
def test_a_compressed_layer_is_close_to_the_original(monkeypatch, has_kernel):
    monkeypatch.setattr(
        quantisation, "HAS_INT8_KERNEL", has_kernel and quantisation.HAS_INT8_KERNEL
    )
    torch.manual_seed(0)
    dense, rows = compressible.Dense(64, 32), torch.randn(9, 64)
    with torch.no_grad():
        exact = dense(rows)
        dense.compress()
        assert dense.weight.dtype == torch.int8
        assert torch.allclose(dense(rows), exact, atol=0.09)
        assert torch.equal(dense(rows)[:1], dense(rows[:1])) and dense(rows[:0]).shape == (0, 32)
        assert torch.equal(dense(rows, slice(8, 24)), dense(rows)[:, 8:24])


def test_a_verbnet_subclass_inherits_its_features(tmp_path):
    verbs = read_verbnet(Path(save_verbnet(tmp_path)))
    assert {"class deal-13.1", "family 13", "role Agent"} < set(verbs["sell"])
    assert verbs["rent"] == verbs["sell"] | {"role Asset": 1.0}


def test_pruning_units_that_repeat_others_changes_little(tiny_bert):
    network = PackedTransformer.from_pretrained(tiny_bert, mixed_precision=False).eval()
    for block in network.blocks:
        block.widen.weight.data[32:] = block.widen.weight.data[:32] = torch.randn(32, 32)
        block.narrow.weight.data[:, 32:] *= 0.1
    words = random.Random(0).choices(
        ["ida", "sold", "the", "boat", "dog", "ran", "to", "new", "york"], k=600
    )
    batch = make_batch([BLANK(" ".join(words))])
    before = network(batch)
    prune_blocks(network, batch, inner_width=[32])
    rebuilt = PackedTransformer(**network.spec).eval()
    rebuilt.load_state_dict(network.state_dict())
    assert (rebuilt(batch) - before).abs().mean() < 0.02


def test_pruning_keeps_the_heads_that_matter(tiny_bert):
    network = PackedTransformer.from_pretrained(tiny_bert, mixed_precision=False).eval()
    for block in network.blocks:
        block.mix.weight.data[:, : block.head_width] = 0
    batch = make_batch([BLANK("ida sold the boat"), BLANK("the dog ran to new york")])
    before, heads = network(batch), network.spec["heads"][0]
    prune_blocks(network, batch, heads=[heads - 1, 0])
    rebuilt = PackedTransformer(**network.spec).eval()
    rebuilt.load_state_dict(network.state_dict())
    assert rebuilt.spec["heads"] == [heads - 1, heads]
    assert torch.allclose(rebuilt(batch), before, atol=0.02)
