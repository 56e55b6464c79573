"""The entry point: finds the command, and turns a user's mistake into one line."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from .. import __version__
from ..errors import DrsRolesError
from ..files import UNDECODED_NAMES
from ..files.protection import Ledger, protecting

if TYPE_CHECKING:
    import typer

# NAME is `command` in commands/NAME_command.py. Heavy imports belong inside that function.
COMMANDS = (
    "label",
    "merge",
    "score",
    "table",
    "score-roles",
    "validate",
    "repair",
    "convert",
    "compare",
    "calibrate",
    "report",
    "export",
    "ray",
    "workflow",
)
_GROUPS = {"ray": ".ray_commands", "workflow": ".workflow"}
INTERRUPT_STATUS = 130
CLOSED_PIPE_STATUS = 141


def make_app(arguments: list[str]) -> typer.Typer:
    """Build the application. Only the command that will run is imported, for a quick start."""
    import typer

    from .safety import protected, protected_group

    def show_version(asked: bool) -> None:
        if asked:
            print(f"drs-roles {__version__}")
            raise typer.Exit

    def options(
        version: Annotated[
            bool,
            typer.Option(
                "--version", callback=show_version, is_eager=True, help="Show the version."
            ),
        ] = False,
    ) -> None:
        """Label semantic roles, and use them to correct the output of a DRS parser.

        Example: drs-roles merge parsed.clf --text texts.txt -o corrected.clf
        """

    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(options)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = _GROUPS.get(name, f".commands.{name.replace('-', '_')}_command")
        command = import_module(module, __package__).command
        if isinstance(command, typer.Typer):
            app.add_typer(protected_group(command, name, arguments), name=name)
        else:
            app.command(name)(protected(command, name, arguments))
    return app


def _hasten_scoring(arguments: list[str]) -> None:
    """The two tricks that scoring keeps. They are for a process that runs one command.

    Scoring makes many objects and no cycles, so the collector would only add a fifth to its time.
    And importing typer takes as long as scoring a test set, so `score PREDICTED GOLD [--json]`
    runs without it.
    """
    if arguments[:1] not in (["score"], ["table"]):
        return
    gc.disable()
    atexit.register(gc.freeze)  # Python collects at exit all the same
    files = [argument for argument in arguments[1:] if argument != "--json"]
    if arguments[0] == "score" and len(files) == 2 and not any(file[:1] in "-" for file in files):
        from .score_output import write_scores

        with protecting(Ledger([1])):
            write_scores([Path(files[0])], Path(files[1]), as_json="--json" in arguments)
        sys.exit(0)


class _Terminated(BaseException):
    """Leaving by an exception removes the temporary files."""


def _terminate(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    raise _Terminated


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit. With `arguments`, it leaves the process's settings alone."""
    owns_process = arguments is None
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=UNDECODED_NAMES, newline="")
    if owns_process:
        signal.signal(signal.SIGTERM, _terminate)
    try:
        if owns_process:
            _hasten_scoring(arguments)
        make_app(arguments)(arguments, prog_name="drs-roles")
    except BrokenPipeError:
        # Python flushes standard output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE_STATUS)
    except KeyboardInterrupt:
        sys.exit(INTERRUPT_STATUS)
    except _Terminated:
        signal.raise_signal(signal.SIGTERM)  # without waiting for workers, which follow
    except DrsRolesError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}")
