import json
from pathlib import Path

import pytest
import spacy
from labeller_builder import gold_labellings, roles

from spacy_drs_roles.ml.windows import make_batch
from spacy_drs_roles.srl import jsonl
from spacy_drs_roles.srl.frames import ANY_ROLE, Argument, Candidate, Frame
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.workflow.labeller import distillation, training
from spacy_drs_roles.workflow.labeller.pooling import average, overrule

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
        *("--corpora.train.others", "[]"),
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


def test_teaching_resumes_and_shrinking_keeps_the_frames(train, cli, monkeypatch, tmp_path):
    assert train(150).status == 0
    teacher, taught = tmp_path / "run" / training.BEST, tmp_path / "taught"
    texts = ["Ida sold the boat .", "Omar saw the dog .", "Hello !"]
    lessons = [(text, []) for text in texts]
    monkeypatch.setattr(distillation, "SHARD_TEXTS", 2)
    distillation.teach([teacher], lessons, taught)
    first, second = sorted(taught.iterdir())
    assert next(jsonl.load(first)).frames[0].arguments[0].score > 0
    first.write_text("kept")
    second.unlink()
    distillation.teach([teacher], lessons, taught)
    assert first.read_text() == "kept" and second.exists()
    distillation.teach([teacher], lessons[:1], taught)
    assert [one.text for path in taught.iterdir() for one in jsonl.load(path)] == texts[:1]

    assert cli("workflow", "bundle", teacher, "-o", tmp_path / "small").status == 0
    small = spacy.load(tmp_path / "small")
    assert roles(small(texts[0])) == roles(spacy.load(teacher)(texts[0])) != []
    assert small.pipe_names == ["drs_srl", "drs_merger"]

    cuts = "--heads", 1, "--inner-width", "48,56", "-o", tmp_path / "cut"
    assert cli("workflow", "prune", tmp_path / "small", tmp_path / "gold.jsonl", *cuts).status == 0
    cut = spacy.load(tmp_path / "cut")
    spec = cut.get_pipe("drs_srl").transformer.spec
    assert (spec["heads"], spec["inner_width"]) == ([1, 1], [48, 56])
    assert roles(cut(texts[0])) == roles(small(texts[0]))

    data = tmp_path / "gold.jsonl"
    sets = "--paths.train", data, "--paths.dev", data, "--corpora.train.others", "[]"
    for name in "finishing", "multilingual-pruned":
        run = CONFIG.with_stem(name), "-o", tmp_path / name, "--paths.student", tmp_path / "cut"
        assert cli("workflow", "train", *run, *sets, "--nlp.lang", "en", "--steps", 2).status == 0
        assert roles(spacy.load(tmp_path / name / training.LAST)(texts[0])) == roles(cut(texts[0]))


def test_imitation_brings_a_pruned_encoder_back_to_its_teacher(train, cli, tmp_path):
    assert train(30).status == 0
    teacher, cut, data = tmp_path / "run" / training.LAST, tmp_path / "cut", tmp_path / "gold.jsonl"
    cuts = "--whole-words", "--heads", 1, "--inner-width", 8
    assert cli("workflow", "prune", teacher, data, *cuts, "-o", cut).status == 0
    batch = make_batch([spacy.blank("en")(one.text) for one in gold_labellings()])

    def vectors(path):
        return spacy.load(path).get_pipe("drs_srl").transformer(batch)

    def distance_after_training(weight):
        output = tmp_path / f"imitated-{weight}"
        done = cli(
            *("workflow", "train", CONFIG.with_stem("quick"), "-o", output, "--steps", 20),
            *("--paths.train", data, "--paths.dev", data, "--corpora.train.others", "[]"),
            *("--paths.student", cut, "--paths.teacher", teacher),
            *("--training.before_update.weight", weight),
        )
        assert done.status == 0
        return (vectors(output / training.LAST) - vectors(teacher)).norm()

    untrained = (vectors(cut) - vectors(teacher)).norm()
    assert distance_after_training(10) < 0.9 * min(untrained, distance_after_training(0))


@pytest.mark.parametrize(("sizes", "cause"), [("1,2,3", "has 3 numbers"), ("1;2", "--heads")])
def test_pruning_refuses_sizes_that_do_not_fit(train, cli, tmp_path, sizes, cause):
    assert train(3).status == 0
    inputs = tmp_path / "run" / training.LAST, tmp_path / "gold.jsonl"
    done = cli("workflow", "prune", *inputs, "--heads", sizes, "-o", tmp_path / "cut")
    assert done.status != 0 and cause in done.err and not (tmp_path / "cut").exists()


def test_a_save_that_is_interrupted_keeps_the_last_checkpoint(train, monkeypatch):
    rename, renamed = Path.rename, []

    def fail_on_the_second_checkpoint(path, target):
        renamed.append(path.name)
        if renamed.count(f"{training.LAST}.partial") == 2:
            raise OSError("interrupted")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", fail_on_the_second_checkpoint)
        assert train(6).status == 1
    assert "Resuming after step 2" in train(6).err


def test_gold_overrules_a_teacher_except_where_it_is_open():
    taught, gold = (from_words(["Ida", "sold", "old", "boats", "today"]) for _ in range(2))
    theme = Argument("Theme", 3, 2, 4, 0.5, alternatives=(("Patient", 0.25),))
    attribute = Frame(2, (Argument("Attribute", 3, 3, 4, 0.9, True),))
    taught.frames = [Frame(1, (Argument("Agent", 0, 0, 1, 0.9), theme)), attribute]
    taught.candidates = [Candidate(1, 4, (("Time", 0.25),))]
    taught.tags = {"concept": ["", "sale", "old", "boat", ""], "sense": ["", "n.01", *["?"] * 3]}
    taught.senses = {1: (("sale.n.01", 0.5), ("sell.v.01", 0.3), ("sell.v.02", 0.1))}
    hint = Argument("Patient", 2, 2, 4, 0.4, alternatives=((ANY_ROLE, 0.6),))
    gold.frames, gold.open_predicates = [Frame(1, (hint,))], [2]
    gold.tags = {"concept": [None, "sell", *[None] * 3], "sense": [None, "v", *[None] * 3]}
    result = overrule(taught, gold)
    named = Argument("Patient", 3, 2, 4, 0.6, alternatives=(("Theme", 0.4),))
    assert (result.frames, result.candidates) == ([Frame(1, (named,)), attribute], [])
    assert result.senses == {1: (("sell.v.01", 0.75), ("sell.v.02", 0.25))}
    assert result.tags["concept"] == ["", "sell", "old", "boat", ""]


def test_teachers_are_pooled_by_their_probabilities():
    one, other = from_words(["Ida", "sold", "boats"]), from_words(["Ida", "sold", "boats"])
    agent = Argument("Agent", 0, 0, 1, 0.6, alternatives=(("Theme", 0.4),))
    one.frames = [Frame(1, (agent, Argument("Theme", 2, 2, 3, 0.6)))]
    other.frames = [Frame(1, (Argument("Theme", 0, 0, 1, 1.0),))]
    pooled = average([one, other])
    assert pooled.frames == [Frame(1, (Argument("Theme", 0, 0, 1, 0.7, False, (("Agent", 0.3),)),))]
    assert pooled.candidates == [Candidate(1, 2, (("Theme", 0.3),))]
