import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from labeller_builder import roles

from spacy_drs_roles.errors import DrsRolesError, InputError
from spacy_drs_roles.ml.shim import NetworkShim

TEXT = "Ida sold the boat."


def fresh(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_srl", config=config)
    return nlp


def test_threads_share_the_first_load(nlp):
    with ThreadPoolExecutor(8) as pool:
        assert list(map(roles, pool.map(fresh(), [TEXT] * 8))) == [roles(nlp(TEXT))] * 8


def test_an_interrupted_load_starts_again(nlp, monkeypatch):
    other = fresh()
    head, set_network = other.get_pipe("drs_srl").model.shims[0], NetworkShim.set_network

    def interrupt_after_the_head(shim, network):
        set_network(shim, network)
        if shim is head:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(NetworkShim, "set_network", interrupt_after_the_head)
        other(TEXT)
    assert roles(other(TEXT)) == roles(nlp(TEXT))


def test_the_hosts_default_dtype_does_not_matter(nlp):
    torch.set_default_dtype(torch.float64)
    try:
        found = roles(fresh()(TEXT))
    finally:
        torch.set_default_dtype(torch.float32)
    assert found == roles(nlp(TEXT))


def test_a_saved_pipeline_lists_its_labels_and_notices_damage(tmp_path):
    fresh().to_disk(tmp_path)
    assert "Agent" in json.loads((tmp_path / "meta.json").read_text())["labels"]["drs_srl"]
    path = tmp_path / "drs_srl" / "model"
    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in whole[:middle], whole[:middle] + bytes(64) + whole[middle + 64 :]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged or cut short"):
            spacy.load(tmp_path)


def test_an_unknown_label_set_is_refused():
    with pytest.raises(DrsRolesError, match='"pmb" or "propbank"'):
        fresh(labels="framenet")
