"""The entry point: finds the command, and turns a user's mistake into one line."""

import io
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Annotated

import typer

from .. import __version__
from ..errors import DrsRolesError

# Each names a module here with a function `command`. Heavy imports belong inside that function.
COMMANDS = (
    "label",
    "merge",
    "score",
    "score-roles",
    "validate",
    "convert",
    "compare",
    "calibrate",
    "report",
    "export",
    "ray",
    "workflow",
)
INTERRUPT_STATUS = 130
CLOSED_PIPE_STATUS = 141


def _show_version(asked: bool) -> None:
    if asked:
        print(f"drs-roles {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Label semantic roles, and use them to correct the output of a DRS parser.

    Example: drs-roles merge parsed.clf --text texts.txt -o corrected.clf
    """


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name.replace('-', '_')}")


def make_app(arguments: list[str]) -> typer.Typer:
    """Build the application. Only the command that will run is imported, for a quick start."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        command = _module(name).command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        if arguments[:1] == ["score"] and _module("score").run_plain(arguments[1:]):
            sys.exit(0)
        make_app(arguments)(arguments, prog_name="drs-roles")
    except BrokenPipeError:
        # Python flushes standard output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE_STATUS)
    except KeyboardInterrupt:
        sys.exit(INTERRUPT_STATUS)
    except DrsRolesError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}")
