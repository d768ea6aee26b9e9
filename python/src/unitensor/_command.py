"""Starts the `unitensor` command, and turns its failures into exceptions."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from ._errors import InputError, Mistake, UnitensorError

_ERROR_START = '{"error":'
_KEPT_LINES = 20
_BAD_INPUT_STATUS = 2


def _command() -> list[str]:
    given = os.environ.get("UNITENSOR")
    if given and os.path.isfile(given):
        return [given]
    if given:
        try:
            return shlex.split(given, posix=os.name == "posix")
        except ValueError as cause:
            raise UnitensorError(
                f"The variable UNITENSOR is no command: {cause}.", "COMMAND_UNAVAILABLE"
            ) from cause
    found = shutil.which("unitensor") or shutil.which("unitensor", path="node_modules/.bin")
    return [found or "unitensor"]


def _error_of(lines: Sequence[str], status: int) -> UnitensorError:
    # Under MPI, the launcher's own lines follow.
    for line in lines:
        if line.startswith(_ERROR_START):
            error = json.loads(line)["error"]
            if error["code"] != "BAD_INPUT":
                return UnitensorError(error["message"], error["code"])
            found = error.get("mistakes", [])
            mistakes = [Mistake(own["line"], own["column"], own["message"]) for own in found]
            return InputError(error["message"], mistakes=mistakes)
    text = "\n".join(lines).strip()
    if status == _BAD_INPUT_STATUS:
        return InputError(text)
    ending = (
        f"was ended by the signal {-status}" if status < 0 else f"ended with the status {status}"
    )
    return UnitensorError(f"The unitensor command {ending}.\n{text}".strip(), "COMMAND_FAILED")


def call(arguments: Iterable[str], on_line: Callable[[str], object] | None = None) -> bytes:
    """The command's stdout. `on_line` gets each line of its progress."""
    command = _command()
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                [*command, "--json-errors", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as cause:
            raise UnitensorError(
                f"The command {command[0]} cannot be started: {cause.strerror}. Install unitensor "
                "with npm in this folder, put it on the PATH, or name it in the variable UNITENSOR.",
                "COMMAND_UNAVAILABLE",
            ) from cause
        lines = _follow(process, on_line)
        if process.returncode != 0:
            raise _error_of(lines, process.returncode)
        output.seek(0)
        return output.read()


def _follow(process: subprocess.Popen[str], on_line: Callable[[str], object] | None) -> list[str]:
    """Waits for the end of the process, and gives its errors and last lines."""
    errors: list[str] = []
    last: deque[str] = deque(maxlen=_KEPT_LINES)
    with process:
        try:
            for ended in process.stderr or ():
                line = ended.rstrip("\n")
                (errors if line.startswith(_ERROR_START) else last).append(line)
                if on_line and not line.startswith(_ERROR_START):
                    on_line(line)
        except BaseException:
            # A terminal has sent its own SIGINT, and a second one would cost the checkpoint.
            process.terminate()
            try:
                process.communicate()
            finally:
                process.kill()
            raise
    return errors or list(last)
