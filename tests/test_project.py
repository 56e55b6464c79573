"""The whole path, as a user takes it: the workflow, and a wheel outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import srsly
from weasel.util import load_project_config

ROOT = Path(__file__).parents[1]
IN_OTHER_LANGUAGES = """
import spacy
texts = {"de": "Er kauft ein Auto.", "nl": "Hij koopt een auto.", "it": "Lui compra una macchina."}
for lang, text in texts.items():
    nlp = spacy.blank(lang)
    nlp.add_pipe("drs_srl")
    nlp.add_pipe("drs_merger")
    doc = nlp.make_doc(text)
    doc._.drs = "male.n.02 buy.v.01 Agent -1 Location +1 car.n.01"
    print(nlp(doc)._.drs_merged)
"""


def python(*arguments, cwd, env=None):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_filling_in_variables_keeps_each_command_apart(tmp_path):
    """spaCy joins a line that ends with a variable to one that starts with a variable."""
    shutil.copy(ROOT / "project.yml", tmp_path)
    configs = srsly.read_yaml(ROOT / "project.yml"), load_project_config(tmp_path)
    written, filled = ({c["name"]: len(c["script"]) for c in one["commands"]} for one in configs)
    assert filled == written


def test_the_workflow_runs_from_data_to_package(shared, tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(
        ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("pmb", "verbnet3")
    )
    overrides = ("--vars.data", shared / "data", "--vars.steps", 40)
    python("-m", "spacy", "project", "run", "all", ".", *overrides, cwd=tmp_path)
    scores = json.loads((tmp_path / "results" / "labelling.json").read_text())
    assert scores["drs_srl"]["srl_f"] > 0.1
    assert (tmp_path / "results" / "merged.clf").stat().st_size > 0
    assert len(list(tmp_path.glob("packages/*/dist/*.whl"))) == 1


def test_a_wheel_runs_the_main_job_offline(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "spacy_drs_roles", source / "spacy_drs_roles")
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--outdir", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    package = source / "spacy_drs_roles"
    files = [path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert [p for p in files if not (tmp_path / "site" / p.relative_to(source)).exists()] == []
    env = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "no-cache")}
    example = ROOT / "assets" / "example"
    merge = ("merge", example / "parsed.clf", "--text", example / "texts.txt")
    merged = python("-m", "spacy_drs_roles", *merge, cwd=tmp_path / "site", env=env)
    assert merged != (example / "parsed.clf").read_text()
    assert wheel.stat().st_size < 100e6
    others = python("-c", IN_OTHER_LANGUAGES, cwd=tmp_path / "site", env=env)
    assert others.splitlines() == ["male.n.02 buy.v.01 Agent -1 Theme +1 car.n.01"] * 3
