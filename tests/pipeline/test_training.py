import json
from pathlib import Path

import numpy
import pytest
import spacy
from labeller_builder import gold_examples, gold_labellings, roles, save_verbnet
from spacy.cli.debug_config import debug_config
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.pipeline.docs.docbin import read_docbin, write_docbin

CONFIGS = Path(__file__).parents[2] / "configs"
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96, "upstream": "*"}


def model_config(encoder):
    return {
        "model": {
            "@architectures": "spacy-drs-roles.RoleLabeller.v1",
            "hidden": 32,
            "encoder": encoder,
        }
    }


def add_vectors(nlp):
    numbers = numpy.random.default_rng(0)
    for word in ("ida", "sold", "dog", "ran", "saw", "the"):
        nlp.vocab.set_vector(word, numbers.normal(size=8).astype("float32"))


def untrained(kind, tiny_bert):
    nlp = spacy.blank("en")
    wrapper = {"@architectures": "spacy-drs-roles.Tok2VecEncoder.v1"}
    if kind == "packed":
        encoder = {"@architectures": "spacy-drs-roles.PackedTransformer.v1", "name": tiny_bert}
    elif kind == "verbnet":
        hints = {
            "@architectures": "spacy-drs-roles.VerbNetHints.v1",
            "path": save_verbnet(tiny_bert),
        }
        packed = {"@architectures": "spacy-drs-roles.PackedTransformer.v1", "name": tiny_bert}
        encoder = hints | {"encoder": packed}
    elif kind == "bilstm":
        add_vectors(nlp)
        encoder = {"@architectures": "spacy-drs-roles.CharacterBiLSTM.v1", "state": 16}
    elif kind == "listener":
        nlp.add_pipe("tok2vec")
        encoder = wrapper | {"tok2vec": LISTENER}
    else:
        nlp.add_pipe("transformer", config={"model": {"name": tiny_bert}})
        listener = {
            "@architectures": "spacy-transformers.TransformerListener.v1",
            "pooling": {"@layers": "reduce_mean.v1"},
        }
        encoder = wrapper | {"tok2vec": listener}
    nlp.add_pipe("drs_srl", config=model_config(encoder))
    return nlp


@pytest.mark.parametrize(
    "kind", ["packed", "verbnet", "bilstm", "listener", "transformer listener"]
)
def test_it_learns_across_tokenisations_and_reloads(kind, tiny_bert, tmp_path):
    fix_random_seed(0)
    nlp = untrained(kind, tiny_bert)
    examples = gold_examples(nlp)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005, use_averages=False))
    for _ in range(120):
        nlp.update(examples, sgd=optimizer)
    text = "The dog ran to New York ."
    expected = [("ran", "Theme", "dog", "The dog"), ("ran", "Destination", "York", "to New York")]
    assert roles(nlp(text)) == expected
    scores = nlp.evaluate(examples)
    assert scores["srl_f"] == scores["srl_span_f"] == scores["srl_per_role"]["Theme"]["f"] == 1
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert roles(loaded(text)) == expected
    assert loaded.get_pipe("drs_srl").labels == nlp.get_pipe("drs_srl").labels


@pytest.mark.parametrize(
    "name", sorted(path.stem for path in CONFIGS.glob("*.cfg") if "source" not in path.read_text())
)
def test_each_config_works_with_plain_spacy_commands(name, tiny_bert, tmp_path):
    data = tmp_path / "gold.spacy"
    write_docbin(gold_labellings(), data)
    overrides = {"paths.train": str(data), "paths.dev": str(data), "training.max_steps": 2}
    overrides["corpora.train.others"] = [[str(data), 2]]
    encoder = "components.drs_srl.model.encoder"
    if name == "bilstm":
        vectors = spacy.blank("en")
        add_vectors(vectors)
        vectors.to_disk(tmp_path / "vectors")
        overrides["paths.vectors"] = str(tmp_path / "vectors")
    elif name == "verbnet":
        overrides["paths.verbnet"] = save_verbnet(tmp_path)
        overrides[f"{encoder}.encoder.name"] = tiny_bert
    else:
        overrides[f"{encoder}.tok2vec.name" if name == "transformer" else f"{encoder}.name"] = (
            tiny_bert
        )
    if name == "multilingual":
        overrides |= {f"{encoder}.languages": [], f"{encoder}.depth": 1}
        overrides |= {f"{encoder}.inner_width": 32, "corpora.train.others": [[str(data), 1, "nl"]]}
    debug_config(CONFIGS / f"{name}.cfg", overrides=overrides)
    train(CONFIGS / f"{name}.cfg", tmp_path / "out", overrides=overrides)
    model = tmp_path / "out" / "model-last"
    evaluate(str(model), data, tmp_path / "scores.json", per_component=True)
    scores = json.loads((tmp_path / "scores.json").read_text())["drs_srl"]
    assert {"srl_f", "srl_predicate_f", "srl_head_f", "srl_span_f", "srl_per_role"} <= set(scores)
    nlp = spacy.load(model)
    assert len(nlp.get_pipe("drs_srl").labels) == 5
    assert [doc._.frames for doc in nlp.pipe(["", " ", ""])] == [[], [], []]
    assert [len(doc) for doc in nlp.pipe(["", "Ida sold it.", " "])] == [0, 4, 1]
    assert nlp.resume_training() is not None


def test_a_docbin_keeps_everything(tmp_path):
    write_docbin(gold_labellings(), tmp_path / "gold.spacy")
    assert list(read_docbin(tmp_path / "gold.spacy")) == list(gold_labellings())


def test_training_data_without_frames_is_named(tiny_bert):
    nlp = untrained("packed", tiny_bert)
    with pytest.raises(DrsRolesError, match="no frames to learn from"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("Hi"), {})])


def test_another_model_does_not_get_the_bundled_weights(tiny_bert):
    with pytest.raises(DrsRolesError, match="has no weights"):
        untrained("packed", tiny_bert)("Ida sold the boat.")


def test_a_bare_initialize_keeps_the_bundled_weights(nlp):
    fresh = spacy.blank("en")
    fresh.add_pipe("drs_srl")
    fresh.initialize()
    assert roles(fresh("Ida sold the boat.")) == roles(nlp("Ida sold the boat.")) != []


@pytest.mark.parametrize("role", ["Source", "Seller"], ids=["a known role", "a new role"])
def test_the_bundled_weights_can_be_fine_tuned(nlp, role):
    fix_random_seed(0)
    tuned = spacy.blank("en")
    tuned.add_pipe("drs_srl")
    reference = nlp("Ida sold the boat.")
    ((predicate, (agent, theme)),) = reference._.frames
    arguments = [one._replace(role=role, score=1.0, alternatives=()) for one in [agent]]
    reference._.frames = [(predicate, [*arguments, theme])]
    examples = [Example(tuned.make_doc(reference.text), reference)]
    examples.append(Example(Doc(tuned.vocab), Doc(tuned.vocab)))
    optimizer = Adam(0.0001, use_averages=False)
    for _ in range(30):
        tuned.update(examples, sgd=optimizer)
    assert ("sold", role, "Ida", "Ida") in roles(tuned(reference.text))
    pairs = [(verb, head) for verb, _, head, _ in roles(tuned("She left yesterday."))]
    assert pairs == [("left", "She"), ("left", "yesterday")]


def test_an_added_label_is_saved_and_changes_no_frame(nlp):
    fresh = spacy.blank("en")
    labeller = fresh.add_pipe("drs_srl")
    assert [labeller.add_label(label) for label in ("Seller", "Seller", "Agent")] == [1, 0, 0]
    labeller.from_bytes(labeller.to_bytes())
    assert labeller.labels == (*nlp.get_pipe("drs_srl").labels, "Seller")
    assert roles(fresh("Ida sold the boat.")) == roles(nlp("Ida sold the boat."))


def test_references_that_lost_their_frames_teach_nothing(tiny_bert):
    nlp = untrained("packed", tiny_bert)
    examples = gold_examples(nlp)
    optimizer = nlp.initialize(lambda: examples)
    before = nlp.get_pipe("drs_srl").model.to_bytes()
    copies = [Example.from_dict(one.predicted, one.to_dict()) for one in examples]
    with pytest.warns(UserWarning, match="no reference had frames"):
        nlp.update(copies, sgd=optimizer)
    assert nlp.get_pipe("drs_srl").model.to_bytes() == before


def test_the_finishing_config_goes_on_from_a_trained_pipeline(tiny_bert, tmp_path):
    nlp = untrained("packed", tiny_bert)
    nlp.initialize(lambda: gold_examples(nlp))
    nlp.get_pipe("drs_srl").add_label("Seller")
    nlp.to_disk(tmp_path / "student")
    write_docbin(gold_labellings(), tmp_path / "gold.spacy")
    overrides = {f"paths.{name}": str(tmp_path / "gold.spacy") for name in ("train", "dev")}
    overrides |= {"paths.student": str(tmp_path / "student"), "corpora.train.others": []}
    train(CONFIGS / "finishing.cfg", tmp_path, overrides=overrides | {"training.max_steps": 2})
    assert "Seller" in spacy.load(tmp_path / "model-last").get_pipe("drs_srl").labels
