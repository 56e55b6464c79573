import os
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_drs_roles.cli.app import main

SHARED = Path(os.environ.get("DRS_ROLES_SHARED", Path(__file__).parents[2] / "shared"))
FETCHED = Path(__file__).parents[1] / "assets" / "pmb"

# The hub's client overflows on a timeout of over 24 days, which some machines set to mean "never".
_ETAG_TIMEOUT = "HF_HUB_ETAG_TIMEOUT"
os.environ[_ETAG_TIMEOUT] = str(min(int(os.environ.get(_ETAG_TIMEOUT, 10)), 600))


def pytest_collection_modifyitems(items):
    """The longest test goes first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.name != "test_project.py")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A folder whose `data/` has the real data: a copy of one's own, or else the fetched files."""
    if (SHARED / "data").is_dir():
        return SHARED
    if not FETCHED.is_dir():
        pytest.skip("no real data: run `spacy project run fetch`")
    folder = tmp_path_factory.mktemp("shared")
    (folder / "data").symlink_to(FETCHED)
    return folder


@pytest.fixture(scope="session")
def local():
    """Find a file or a folder beside that copy, which `fetch` does not bring."""
    return lambda path: SHARED / path if (SHARED / path).exists() else pytest.skip(f"no {path}")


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
