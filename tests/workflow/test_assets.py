import hashlib
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from spacy_drs_roles.workflow.assets import Asset, read_manifest
from spacy_drs_roles.workflow.merger.outputs import parser_outputs
from spacy_drs_roles.workflow.sources import PAPER_LABELLERS, Sources

FILES = {"owner/repo/abc/a.txt": b"first", "owner/repo/abc/deep/b.txt": b"second"}


@pytest.fixture(params=["folder", "server"])
def source(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    rows = ["path\tbytes\tmd5"]
    for name, content in FILES.items():
        Path("upstream", name).parent.mkdir(parents=True, exist_ok=True)
        Path("upstream", name).write_bytes(content)
        rows.append(f"{name}\t{len(content)}\t{hashlib.md5(content).hexdigest()}")
    Path("manifest.tsv").write_text("\n".join(rows))
    if request.param == "folder":
        yield "upstream"
        return
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "upstream")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def fetch(cli, source):
    return partial(cli, "workflow", "fetch", "--source", source, "--manifest", "manifest.tsv")


def test_only_missing_or_damaged_files_are_fetched(fetch):
    assert "2 of them fetched" in fetch().err
    Path("assets/pmb/owner/repo/abc/a.txt").write_text("fir")
    assert "1 of them fetched" in fetch().err
    assert {name: Path("assets/pmb", name).read_bytes() for name in FILES} == FILES


def test_a_wrong_sum_fails_and_stores_nothing(fetch):
    Path("upstream/owner/repo/abc/a.txt").write_text("first and more")
    outcome = fetch()
    assert outcome.status == 1
    assert "does not have the MD5 sum" in outcome.err
    assert not Path("assets/pmb/owner/repo/abc/a.txt").exists()


@pytest.mark.parametrize("source", ["server"], indirect=True)
def test_a_file_that_a_server_lacks_fails(fetch):
    Path("upstream/owner/repo/abc/deep/b.txt").unlink()
    outcome = fetch()
    assert outcome.status == 1
    assert "cannot fetch owner/repo/abc/deep/b.txt" in outcome.err


@pytest.mark.parametrize("source", ["folder"], indirect=True)
def test_what_a_folder_lacks_is_named(fetch):
    Path("upstream/owner/repo/abc/a.txt").unlink()
    outcome = fetch()
    assert (outcome.status, outcome.err.splitlines()[0]) == (0, "missing: owner/repo/abc/a.txt")
    assert "1 of 2 assets verified" in outcome.err
    assert "has none of the files" in fetch("--source", "nowhere", "-o", "other").err


@pytest.mark.parametrize("content", [b"second", b"sEcond", b"second and more"])
def test_a_pattern_comes_from_its_repositorys_archive(fetch, content):
    name = "owner/repo/abc/deep/b.txt"
    listing = f"{hashlib.md5(b'second').hexdigest()}  {name}\n"
    asset = Asset("owner/repo/abc/*/*.txt", 6, hashlib.md5(listing.encode()).hexdigest())
    Path("manifest.tsv").write_text("\t".join(map(str, asset)))
    Path("upstream", name).write_bytes(content)
    Path("upstream/owner/repo/tar.gz").mkdir()
    with tarfile.open("upstream/owner/repo/tar.gz/abc", "w:gz") as archive:
        archive.add("upstream/owner/repo/abc", "repo-abc")
    is_right = content == b"second"
    assert fetch().status == (not is_right)
    assert [*Path("assets").rglob("*.txt")] == [Path("assets/pmb", name)] * is_right


def test_a_zip_file_is_unpacked(fetch):
    path = Path("upstream/owner/repo/abc/words.zip")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("words/a.txt", "first")
    row = f"owner/repo/abc/words.zip\t{path.stat().st_size}\t"
    Path("manifest.tsv").write_text(row + hashlib.md5(path.read_bytes()).hexdigest())
    assert fetch().status == 0
    assert Path("assets/pmb/owner/repo/abc/words/a.txt").read_text() == "first"


def test_a_manifest_cannot_write_outside_the_folder(fetch):
    Path("manifest.tsv").write_text(f"../a.txt\t5\t{'0' * 32}\n")
    assert "manifest.tsv:1: the path leads out" in fetch().err


def test_the_manifest_has_what_the_workflow_reads():
    sources = Sources(Path())
    needed = [*sources.unlabelled(), sources.clauses("2.2.0", "train"), sources.pmb5("long")]
    needed += [*sources.wikinews(), *sources.gap(), *sources.wikisplit(), sources.silver()]
    needed += [sources.nltk_corpus(f"{name}.zip") for name in ("semcor", "verbnet3", "wordnet")]
    for split in ("dev", "test"):
        needed += [sources.tsv(split), sources.layers("4.0.0", split), sources.anchored_sbn(split)]
        needed += [sources.paper_roles(labeller, split) for labeller in PAPER_LABELLERS]
        for output in parser_outputs(sources, split):
            needed += filter(None, [*output.runs, output.gold, output.texts, output.ids])
    manifest = read_manifest(Path(__file__).parents[2] / "assets" / "manifest.tsv")
    assert set(needed) <= {Path(asset.path) for asset in manifest}
