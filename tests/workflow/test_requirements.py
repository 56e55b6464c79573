from pathlib import Path

import srsly

from spacy_drs_roles.cli.workflow import requirements

ROOT = Path(__file__).parents[2]


def test_all_that_is_missing_is_named_at_once(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(requirements, "distributions", lambda name: [])
    bilstm = ("workflow", "check", ROOT / "configs" / "bilstm.cfg", "--set")
    assert cli(*bilstm, f"paths.vectors={tmp_path}").status == 0
    outcome = cli(*bilstm, "paths.vectors=no_vectors", "--wheel")
    assert outcome.status == 1
    assert "pip install build" in outcome.err and "download no_vectors" in outcome.err


def test_an_encoder_and_a_folder_that_are_not_there(tmp_path):
    encoder = {"@architectures": "any", "name": str(tmp_path)}
    model = {"@architectures": "any", "path": str(tmp_path / "verbnet"), "encoder": encoder}
    folder, name = requirements._model_lacks({"model": model})
    assert "verbnet, which is not there" in folder and f"the encoder {tmp_path}" in name


def test_every_workflow_checks_before_it_trains():
    for steps in srsly.read_yaml(ROOT / "project.yml")["workflows"].values():
        kinds = [step.partition("-")[0] for step in steps]
        assert "train" not in kinds or "check" in kinds[: kinds.index("train")]
