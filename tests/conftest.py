import os
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_drs_roles.cli.app import main

SHARED = Path(os.environ.get("DRS_ROLES_SHARED", Path(__file__).parents[2] / "shared"))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared():
    """The folder that holds the real data (`data/`) and the reference counts (`reference/`)."""
    if not (SHARED / "data").is_dir():
        pytest.skip(f"no real data in {SHARED}")
    return SHARED


@pytest.fixture(scope="session")
def real(shared):
    """Find a real file by its repository and path: real("SRL-DRS", "srl/drs_elmo.dev.json")."""
    return lambda repository, path: next(shared.glob(f"data/*/{repository}/*")) / path


@pytest.fixture
def cli(capsys):
    """Run `drs-roles` in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        code = stop.value.code
        return Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code, out, err)

    return run


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    from labeller_builder import save_tiny_bert

    return save_tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def nlp():
    """The bundled labeller and the merger on a blank pipeline."""
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("drs_srl")
    pipeline.add_pipe("drs_merger")
    return pipeline
