import os
import signal
from pathlib import Path

import pytest
import spacy
from merge_builder import RECKLESS
from spacy.training import Example
from thinc.api import Adam

from spacy_drs_roles.drs import parse
from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.merge import Merger
from spacy_drs_roles.pipeline import distributed
from spacy_drs_roles.pipeline.bundled import BUNDLED_WEIGHTS
from spacy_drs_roles.pipeline.docs import to_labelling
from spacy_drs_roles.pipeline.extensions import Argument
from spacy_drs_roles.pipeline.loading import label_texts

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"


@pytest.fixture(scope="module")
def ray():
    module = pytest.importorskip("ray")
    with distributed.cluster():
        yield module


def test_without_the_extra_the_message_names_it(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(distributed, "find_spec", lambda name: None)
    outcome = cli("ray", "label", EXAMPLE / "texts.txt", "-o", tmp_path)
    assert outcome.status == 1 and "spacy-drs-roles[ray]" in outcome.err


def test_no_cluster_starts_without_the_names_that_keep_it_local(monkeypatch):
    module = pytest.importorskip("ray")
    monkeypatch.setattr(module, "init", lambda *_, **__: pytest.fail("Ray was started"))
    monkeypatch.delattr("ray._private.node.Node.start_api_server")
    with pytest.raises(DrsRolesError, match="none was started"):
        distributed._start_local_cluster()


def test_the_local_cluster_stays_on_this_machine(ray):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]


def test_a_killed_worker_loses_and_doubles_nothing(ray, nlp, monkeypatch):
    monkeypatch.setattr(distributed, "TASK_DOCUMENTS", 50)
    texts = [f"The clerk sent {number} letters to Ida." for number in range(2000)]
    results = distributed.label(texts, workers=2)
    found = [next(results)]
    workers = [
        actor
        for actor in ray._private.state.actors().values()
        if "MapWorker" in actor["ActorClassName"] and actor["State"] == "ALIVE"
    ]
    os.kill(workers[0]["Pid"], signal.SIGKILL)
    found += results
    assert ray._private.state.actors(workers[0]["ActorID"])["NumRestarts"] >= 1
    assert found == [to_labelling(doc) for doc in nlp.pipe(texts)]


def test_shards_come_out_as_from_one_process(ray, cli, tmp_path):
    texts = tmp_path / "texts"
    texts.mkdir()
    (texts / "parsed.txt").write_bytes((EXAMPLE / "texts.txt").read_bytes())
    (texts / "empty.txt").touch()
    shards = [texts / "parsed.txt", texts / "empty.txt"]
    assert cli("ray", "label", *shards, "-o", tmp_path, "--workers", 1).status == 0
    for shard in shards:
        assert (tmp_path / f"{shard.name}.jsonl").read_text() == cli("label", shard).out
    shards = [EXAMPLE / "parsed.clf", EXAMPLE / "parsed.sbn"]
    assert cli("ray", "merge", *shards, "--text-dir", texts, "-o", tmp_path).status == 0
    for shard in shards:
        alone = cli("merge", shard, "--text", EXAMPLE / "texts.txt").out
        assert (tmp_path / shard.name).read_text() == alone != shard.read_text()


def test_every_language_and_stage_of_edits_comes_out_as_from_one_process(ray):
    texts = {
        "en": "Nora sold the boat.",
        "de": "Nora verkaufte das Boot.",
        "nl": "Nora verkocht de boot.",
        "it": "Nora ha venduto la barca.",
    }
    right = 'female.n.02 Name "Nora" sell.v.01 Agent -1 Theme +1 boat.n.01'
    faults = ("Theme", "Topic"), ("v.01", "v.05"), ("boat", "bolt"), ("Nora", "Norra"), ("+1", "+7")
    drss = [parse(right.replace(*fault)) for fault in faults]
    mergers = [Merger(calibration=RECKLESS, lang=lang) for lang in BUNDLED_WEIGHTS]
    alone = []
    for merger in mergers:
        (labelling,) = label_texts([texts[merger.lang.code]], lang=merger.lang.code)
        alone += merger.merge_all((drs, labelling) for drs in drss)
    documents = [(texts[merger.lang.code], drs, merger) for merger in mergers for drs in drss]
    found = list(distributed.merge(documents, workers=1))
    assert [(one.drs.source, one.edits) for one in found] == [
        (one.drs.source, one.edits) for one in alone
    ]
    assert {"repair", "name", "relabel"} <= {edit.kind for one in found for edit in one.edits}


def test_propbank_labels_come_out_as_from_one_process(ray, cli, tiny_bert, tmp_path):
    nlp = spacy.blank("en")
    encoder = {"@architectures": "spacy-drs-roles.PackedTransformer.v1", "name": tiny_bert}
    model = {"@architectures": "spacy-drs-roles.RoleLabeller.v1", "hidden": 8, "encoder": encoder}
    nlp.add_pipe("drs_srl", config={"model": model})
    docs = {role: nlp.make_doc("Ida ran") for role in ("Theme", "ARG0")}
    for role, doc in docs.items():
        doc._.frames = [(doc[1], [Argument(role, doc[0], doc[0:1])])]
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs.values()]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path / "both")
    (tmp_path / "texts").write_text("Ida ran")
    options = tmp_path / "texts", "-m", tmp_path / "both", "--labels", "propbank"
    assert cli("ray", "label", *options, "-o", tmp_path).status == 0
    assert (tmp_path / "texts.jsonl").read_text() == cli("label", *options).out
    assert "ARG0" in (tmp_path / "texts.jsonl").read_text()
