#!/usr/bin/env python3
"""Records what real bash and GNU tools print for the shell's test snippets.

A snippet is a line that starts with "$ ", and any lines after it that start with "> ". Below it this
script writes each line of standard output after "| " (or after "\\ " if it has no newline), and an
exit code other than 0 after "? ". Each snippet runs in an empty directory, in the C locale and UTC.

It needs bash 5, coreutils, GNU grep, sed, awk, findutils and diffutils, jq 1.7 or later and
mikefarah's yq 4 on the PATH.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SNIPPETS = Path(__file__).resolve().parent.parent / "sim-engine/src/test/resources/shell"


def record(script: str) -> list[str]:
    with tempfile.TemporaryDirectory() as home:
        result = subprocess.run(
            ["bash", "-c", "shopt -s expand_aliases\n" + script],
            cwd=home,
            env={"PATH": os.environ["PATH"], "HOME": home, "LC_ALL": "C", "TZ": "UTC"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            umask=0o022,
            check=False,
        )
    *whole, rest = result.stdout.decode().split("\n")
    lines = ["| " + line for line in whole]
    if rest:
        lines.append("\\ " + rest)
    if result.returncode:
        lines.append(f"? {result.returncode}")
    return lines


def rewrite(path: Path) -> None:
    lines: list[str] = []
    script: list[str] = []
    for line in [*path.read_text().splitlines(), "#"]:
        if script and not line.startswith("> "):
            lines.extend(record("\n".join(script)))
            script.clear()
        if line.startswith(("$ ", "> ")):
            script.append(line[2:])
        if not line.startswith(("| ", "\\ ", "? ")):
            lines.append(line)
    path.write_text("\n".join(lines[:-1]) + "\n")


if __name__ == "__main__":
    for file in [Path(name) for name in sys.argv[1:]] or sorted(SNIPPETS.glob("*.txt")):
        rewrite(file)
