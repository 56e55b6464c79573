import json
from pathlib import Path

import pytest
import spacy
from labeller_builder import gold_labellings, roles

from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import Argument, Candidate, Frame
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.workflow.labeller import distillation, training
from spacy_drs_roles.workflow.labeller.joining import long_sentences
from spacy_drs_roles.workflow.labeller.pooling import average

CONFIG = Path(__file__).parents[2] / "configs" / "accurate.cfg"


@pytest.fixture
def train(cli, tiny_bert, tmp_path):
    data = tmp_path / "gold.jsonl"
    with open(data, "w") as file:
        jsonl.dump(gold_labellings(), file)
    encoder = "--components.drs_srl.model.encoder"
    return lambda steps: cli(
        *("workflow", "train", CONFIG, "-o", tmp_path / "run", "--steps", steps),
        *("--paths.train", data, "--paths.dev", data, "--training.eval_frequency", steps // 3),
        *(f"{encoder}.name", tiny_bert, f"{encoder}.frozen_layers", 0),
    )


def test_an_interrupted_run_resumes(train, monkeypatch, tmp_path):
    save = training._save

    def save_then_fail(nlp, path):
        save(nlp, path)
        if path.name == training.LAST:
            raise OSError("interrupted")

    with monkeypatch.context() as patch:
        patch.setattr(training, "_save", save_then_fail)
        assert train(6).status == 1
    resumed = train(6)
    assert "Resuming after step 2" in resumed.err and "step 2/6" not in resumed.err
    meta = json.loads((tmp_path / "run" / training.LAST / "meta.json").read_text())
    assert meta[training.PROGRESS_KEY]["step"] == 6
    assert "Resuming" not in train(6).err


def test_teaching_resumes_and_bundling_keeps_the_frames(train, cli, monkeypatch, tmp_path):
    assert train(150).status == 0
    teacher, taught = tmp_path / "run" / training.BEST, tmp_path / "taught"
    texts = ["Ida sold the boat .", "Omar saw the dog .", "Hello !"]
    monkeypatch.setattr(distillation, "SHARD_TEXTS", 2)
    distillation.teach(teacher, texts, taught)
    first, second = sorted(taught.iterdir())
    assert next(jsonl.load(first)).frames[0].arguments[0].score > 0
    first.write_text("kept")
    second.unlink()
    distillation.teach(teacher, texts, taught)
    assert first.read_text() == "kept" and second.exists()
    distillation.teach(teacher, texts[:1], taught)
    assert [one.text for path in taught.iterdir() for one in jsonl.load(path)] == texts[:1]

    assert cli("workflow", "bundle", teacher, "-o", tmp_path / "small").status == 0
    small = spacy.load(tmp_path / "small")
    assert roles(small(texts[0])) == roles(spacy.load(teacher)(texts[0])) != []
    assert small.pipe_names == ["drs_srl", "drs_merger"]


def test_joined_sentences_keep_their_roles():
    def words(labelling):
        tokens = [token.lower() for token in labelling.tokens]
        return {
            (tokens[predicate], one.role, tokens[one.head], *tokens[one.start : one.end])
            for predicate, arguments in labelling.frames
            for one in arguments
        }

    parts = list(gold_labellings())
    for joined in long_sentences(parts, [", and", "because"], 50):
        assert len(joined.frames) >= 2
        assert words(joined) <= set().union(*map(words, parts))
        places = zip(joined.tokens, joined.offsets, strict=True)
        assert all(joined.text.startswith(token, offset) for token, offset in places)
        assert " ida" not in joined.text and " The" not in joined.text


def test_teachers_are_pooled_by_their_probabilities():
    one, other = from_words(["Ida", "sold", "boats"]), from_words(["Ida", "sold", "boats"])
    agent = Argument("Agent", 0, 0, 1, 0.6, alternatives=(("Theme", 0.4),))
    one.frames = [Frame(1, (agent, Argument("Theme", 2, 2, 3, 0.6)))]
    other.frames = [Frame(1, (Argument("Theme", 0, 0, 1, 1.0),))]
    pooled = average([one, other])
    assert pooled.frames == [Frame(1, (Argument("Theme", 0, 0, 1, 0.7, False, (("Agent", 0.3),)),))]
    assert pooled.candidates == [Candidate(1, 2, (("Theme", 0.3),))]
