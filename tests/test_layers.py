"""Imports point one way, and the quick commands stay quick."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from spacy_drs_roles import __version__
from spacy_drs_roles.cli.app import COMMANDS

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "spacy_drs_roles"
ORDER = [
    "errors",
    "batching",
    "files",
    "garbage",
    "lang",
    "drs",
    "ccg",
    "align",
    "srl",
    "scoring",
    "merge",
    "ml",
    "pipeline",
    "viz",
    "workflow",
    "cli",
    "__main__",
]
MODULES = sorted(PACKAGE.rglob("*.py"))
MAX_MODULES = 12  # side by side
HEAVY = {"spacy", "thinc", "torch", "transformers", "spacy_transformers"}


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def test_every_package_has_its_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in MODULES} == {
        *ORDER,
        "__init__",
    }


def test_no_folder_is_crowded():
    sizes = Counter(path.parent for path in MODULES if path.stem != "__init__")
    assert {folder: size for folder, size in sizes.items() if size > MAX_MODULES} == {}


def test_no_name_of_a_module_or_a_class_recurs():
    names = Counter(path.name for path in MODULES if path.stem != "__init__")
    for path in MODULES:
        body = ast.parse(path.read_text()).body
        names.update(node.name for node in body if isinstance(node, ast.ClassDef))
    # A Doc's views of frames bear the names of the plain data that they show.
    assert {name for name, count in names.items() if count > 1} == {"Argument", "Frame"}


def test_no_module_only_forwards():
    """A package may gather its public names; any other module defines something."""
    for path in MODULES:
        body = ast.parse(path.read_text()).body
        own = [node for node in body if not isinstance(node, ast.Import | ast.ImportFrom)]
        statements = [ast.unparse(node) for node in own]
        assert path.stem == "__init__" or any(
            not one.startswith(("'", '"', "__all__")) for one in statements
        ), path


@pytest.mark.parametrize("layer", ORDER)
def test_imports_point_one_way(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert paths
    for path in paths:
        for top, *rest in imports(path):
            if top == PACKAGE.name and rest[0] in ORDER:
                assert ORDER.index(rest[0]) <= ORDER.index(layer), f"{path} imports {rest[0]}"
            assert top not in HEAVY or ORDER.index(layer) >= ORDER.index("ml"), path


@pytest.mark.parametrize(
    "arguments",
    ["--help", "score parsed.clf gold.clf", "score parsed.sbn gold.sbn", "validate gold.sbn"],
)
def test_quick_commands_import_neither_spacy_nor_torch(arguments):
    command = [sys.executable, "-X", "importtime", "-m", PACKAGE.name, *arguments.split()]
    done = subprocess.run(command, cwd=ROOT / "assets" / "example", capture_output=True, text=True)
    assert done.returncode == 0
    assert HEAVY.isdisjoint(line.rpartition("|")[2].strip() for line in done.stderr.splitlines())


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(cli, command):
    assert f"drs-roles {command}" in cli(command, "--help").out.partition("Example")[2]


def test_version(cli):
    assert cli("--version").out == f"drs-roles {__version__}\n"
