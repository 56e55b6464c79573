"""Running a process on one thread, and rows that say what it cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy_drs_roles.errors import DrsRolesError

DRS_ROLES = sys.executable, "-m", "spacy_drs_roles"
REPOSITORY = Path(__file__).parents[1]

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    cpu: float  # seconds, with those of child processes
    wall: float
    megabytes: float  # at the peak
    output: str
    messages: str

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s, {self.megabytes:.0f} MB"


class Row(NamedTuple):
    what: str
    ours: object
    against: object = ""
    ratio: str = ""
    target: str = ""
    met: str = ""


def verdict(is_met: bool) -> str:
    return "yes" if is_met else "NO"


def at_least(what: str, ours: object, against: object, ratio: float, target: float) -> Row:
    return Row(what, ours, against, f"{ratio:.1f}x", f"≥ {target}x", verdict(ratio >= target))


def at_most(what: str, ours: object, against: object, ratio: float, target: float) -> Row:
    return Row(what, ours, against, f"{ratio:.3g}x", f"≤ {target}x", verdict(ratio <= target))


def run(
    *command: object, statuses: Sequence[int] = (0,), environment: dict[str, str] | None = None
) -> Usage:
    environment = os.environ | _ONE_THREAD | (environment or {})
    # An installed package has its bytecode, so a checkout may cache it too.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    arguments = list(map(str, command))
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=output, stderr=messages, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        megabytes = usage.ru_maxrss * _MAXRSS_UNIT / 1e6
        cpu = usage.ru_utime + usage.ru_stime
        result = Usage(cpu, wall, megabytes, output.read(), messages.read())
    if process.returncode not in statuses:
        raise DrsRolesError(f"{' '.join(arguments)} failed:\n{result.messages[-2000:]}")
    return result


def in_turns(commands: Sequence[Sequence[object]], times: int = 3) -> list[Usage]:
    """The quickest run of each command. Taking turns spreads the machine's moods over them."""
    rounds = [[run(*command) for command in commands] for _ in range(times)]
    return [min(usages) for usages in zip(*rounds, strict=True)]


def probe(name: str, *arguments: object, environment: dict[str, str] | None = None) -> Any:
    """Call a function of probes.py in a fresh process."""
    script = Path(__file__).with_name("probes.py")
    usage = run(sys.executable, script, name, *arguments, environment=environment)
    return json.loads(usage.output.splitlines()[-1])
