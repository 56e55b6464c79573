"""The one check, before and during every command, that no output replaces an input or another."""

import os
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from ..files import STANDARD_STREAM, check_writable, files_in, note_input
from ..files.protection import File, Ledger, descriptor_of, protecting

# The parameters that say where to write. Every other path is an input.
OUTPUTS = ("output", "log", "tables", "weights")
# The commands that may replace an input, with its parameter.
IN_PLACE = {"merge": "drss", "ray merge": "shards"}

_PIPELINE_FILES = ("config.cfg", "meta.json", "tokenizer")  # beside the components' folders
_OPTION_NAME = re.compile(r"^(--[\w-]+=|-o)")


def protected_group(app: typer.Typer, name: str, arguments: list[str]) -> typer.Typer:
    """A copy of a group of commands, each with the check."""
    copy = typer.Typer()
    copy.info = app.info
    for entry in app.registered_commands:
        assert entry.callback
        own_name = f"{name} {entry.name or entry.callback.__name__}"
        copy.command(entry.name, context_settings=entry.context_settings)(
            protected(entry.callback, own_name, arguments)
        )
    return copy


def protected(command: Callable[..., None], name: str, arguments: list[str]) -> Callable[..., None]:
    """`arguments` are as they were typed: a `Path` has lost its final slash."""

    @wraps(command)
    def run(**values: Any) -> None:
        paths = {key: _paths(value) for key, value in values.items()}
        outputs = [_file(path) for key in OUTPUTS for path in paths.pop(key, ())]
        if "output" in values and values["output"] is None:
            outputs.insert(0, 1)
        typed = (_OPTION_NAME.sub("", argument) for argument in arguments)
        folders = [Path(path) for path in typed if path.endswith((os.sep, os.sep + "."))]
        in_place = paths.get(IN_PLACE.get(name, ""), [])
        if values.get("output") in folders and any(map(os.path.isdir, in_place)):
            values["output"].mkdir(parents=True, exist_ok=True)  # for a release's layout
        with protecting(Ledger(outputs, folders, in_place)):
            for output in outputs:
                if isinstance(output, Path):
                    check_writable(output)
            for inputs in paths.values():
                for path in inputs:
                    note_input(path)
            if os.path.isdir(values.get("model") or ""):
                for path in files_in(values["model"]):
                    if path.parent != Path(values["model"]) or path.name in _PIPELINE_FILES:
                        note_input(path)
            command(**values)

    return run


def _paths(value: object) -> list[Path]:
    values = value if isinstance(value, list | tuple) else [value]
    return [one for one in values if isinstance(one, Path)]


def _file(path: Path) -> File:
    return 1 if str(path) == STANDARD_STREAM else descriptor_of(path) or path
