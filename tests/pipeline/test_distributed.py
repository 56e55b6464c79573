import os
import signal
from pathlib import Path

import pytest

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.pipeline import distributed
from spacy_drs_roles.pipeline.docs import to_labelling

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
