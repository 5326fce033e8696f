#!/usr/bin/env python3
"""Records what real interactive shells print on a pseudo-terminal, for the transcripts under transcripts/keys.

A file's first line, such as "## keys: bash terminal", names the shell first: bash, ash or dash. Its steps are
":type TEXT", ":keys TEXT", ":press ^C" and ":wait SECONDS". Below each, this script writes what came onto the screen
after "~ ", without the echo of what was typed. The shell runs on this machine, in an empty directory, with the
prompts "ps1 " and "ps2 ". With no arguments it records every file.

It needs bash 5, BusyBox and dash on the PATH.
"""

import os
import pty
import re
import select
import signal
import sys
import tempfile
import termios
import time
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "sim-engine/src/test/resources/transcripts/keys"
SHELLS = {"bash": ["bash", "--norc"], "ash": ["busybox", "ash"], "dash": ["dash"]}
PID = re.compile(r"(?m)^(\[\d+\](?: [-+ ]|[-+ ])?) +\d+\b *")
QUIET_SECONDS = 0.25


def start(shell: str, home: str) -> tuple[int, int]:
    Path(home, ".inputrc").write_text("set enable-bracketed-paste off\n")
    pid, terminal = pty.fork()
    if pid == 0:
        for inherited in (signal.SIGINT, signal.SIGQUIT, signal.SIGPIPE):
            signal.signal(inherited, signal.SIG_DFL)
        os.chdir(home)
        variables = {"PATH": os.environ["PATH"], "HOME": home, "TERM": "xterm", "PS1": "ps1 ", "PS2": "ps2 "}
        os.execvpe(SHELLS[shell][0], SHELLS[shell], variables)
    termios.tcsetwinsize(terminal, (24, 200))
    return pid, terminal


def read(terminal: int, quiet_seconds: float) -> str:
    shown = b""
    while select.select([terminal], [], [], quiet_seconds)[0]:
        try:
            shown += os.read(terminal, 65536)
        except OSError:
            shown += b"(the shell ends)"
            break
    return re.sub("\r+\n", "\n", shown.decode()).replace("\x1b[6n", "")


def play(terminal: int, step: str) -> str:
    call, _, argument = step.partition(" ")
    echo = argument + ("\n" if call == ":type" else "")
    if call == ":wait":
        time.sleep(int(argument))
        echo = ""
    elif call == ":press":
        os.write(terminal, bytes([ord(argument[1]) - ord("@")]))
    else:
        os.write(terminal, echo.encode())
    return PID.sub(r"\1 PID ", read(terminal, QUIET_SECONDS).removeprefix(echo))


def record(file: Path) -> None:
    lines = file.read_text().splitlines()
    recorded = []
    with tempfile.TemporaryDirectory() as home:
        pid, terminal = start(lines[0].split()[2], home)
        read(terminal, 1)
        for line in lines:
            if not line.startswith("~"):
                recorded.append(line)
            if line.startswith("$ "):
                shown = play(terminal, line[2:]).replace("\x1b", "\\e").replace("\r", "\\r")
                recorded += [("~ " + printed).rstrip() for printed in shown.splitlines()]
        os.close(terminal)
        os.waitpid(pid, 0)
    file.write_text("\n".join(recorded) + "\n")


def main() -> None:
    for file in [Path(name) for name in sys.argv[1:]] or sorted(FOLDER.glob("*.txt")):
        record(file)


if __name__ == "__main__":
    main()
