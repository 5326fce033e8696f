#!/usr/bin/env python3
"""Types the console editors' test cases into the real vim and nano, and records the files that they save.

A line that starts with "@ " sets the scene for the cases below it, in JSON: the `editor`, the `file` (one beside the
cases, unless it has `content` or `isNew`), its `settings` (~/.vimrc or ~/.nanorc), other `arguments`, and the keys that
`end` each case. A case is "$ " and its keys in Vim's notation; `<Paste>...</Paste>` is a paste. Below it this script
writes "| " and how the file has changed: from which line, how many lines went, the new ones, and the exit code.

It needs Debian 12's vim (9.0) and nano (7.2).
"""

import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

CASES = Path(__file__).resolve().parent.parent / "sim-service/src/test/resources/editors"
KEYS = {
    "Esc": "\x1b",
    "CR": "\r",
    "BS": "\x7f",
    "Tab": "\t",
    "S-Tab": "\x1b[Z",
    "Del": "\x1b[3~",
    "Up": "\x1bOA",
    "Down": "\x1bOB",
    "Right": "\x1bOC",
    "Left": "\x1bOD",
    "Home": "\x1bOH",
    "End": "\x1bOF",
    "S-Down": "\x1b[1;2B",
    "S-Right": "\x1b[1;2C",
    "C-Right": "\x1b[1;5C",
    "C-Left": "\x1b[1;5D",
    "F2": "\x1bOQ",
    "F6": "\x1b[17~",
    "Paste": "\x1b[200~",
    "/Paste": "\x1b[201~",
    "Space": " ",
    "lt": "<",
}
Scene = dict[str, Any]


def bytes_of(name: re.Match[str]) -> str:
    if name[1]:
        return chr(ord(name[2].upper()) ^ 64) if name[1] == "C" else "\x1b" + name[2]
    return KEYS.get(name[3], name[0])


def drain(terminal: int, quiet_seconds: float) -> None:
    try:
        while select.select([terminal], [], [], quiet_seconds)[0] and os.read(terminal, 65536):
            pass
    except OSError:
        pass  # The editor has ended.


def record(scene: Scene, keys: str) -> str:
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, scene["file"])
        content = "" if scene.get("isNew") else scene.get("content", None)
        content = (CASES / scene["file"]).read_text() if content is None else content
        if not scene.get("isNew"):
            file.write_bytes(content.encode())
        if "settings" in scene:
            settings = Path(home, ".vimrc" if scene["editor"] == "vim" else "nano/nanorc")
            settings.parent.mkdir(exist_ok=True)
            settings.write_text(scene["settings"])
        # For root, nano does not heed HOME.
        folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], home)
        # The console always detects a file's type. Shorter waits after Escape make recording quick.
        options = ["-n", "--cmd", "filetype on | set ttimeout ttimeoutlen=20"] if scene["editor"] == "vim" else []
        terminal, far_end = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 60, 200, 0, 0))
        editor = subprocess.Popen(
            [scene["editor"], *options, *scene.get("arguments", []), scene["file"]],
            cwd=home,
            env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "TERM": "xterm", **folders},
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            start_new_session=True,
        )
        select.select([terminal], [], [], 30)
        drain(terminal, 0.3)
        # Escape and these letters would be read as one key, and keys typed ahead cut a completion short.
        pauses = r"(?<=<Esc>)(?=[OP\[\]])|(?<=<C-[np]>)" if scene["editor"] == "vim" else r"(?<=>)"
        for burst in re.split(pauses, keys + scene.get("end", "")):
            os.write(terminal, re.sub(r"<([CM])-(.)>|<(/?[\w-]+)>", bytes_of, burst).encode())
            drain(terminal, 0.3 if scene["editor"] == "vim" else 0.08)
        deadline = time.monotonic() + 10
        while editor.poll() is None and time.monotonic() < deadline:
            drain(terminal, 0.05)
        exit_code = editor.poll()
        editor.kill()
        editor.wait()
        os.close(terminal)
        os.close(far_end)
        saved = file.read_bytes().decode() if file.exists() else None
        return json.dumps([*difference(content, saved), exit_code], ensure_ascii=False)


def difference(old: str, new: str | None) -> list[object]:
    if new is None:
        return ["no file"]
    before, after = old.split("\n"), new.split("\n")
    start = 0
    while before and after and before[0] == after[0]:
        before, after, start = before[1:], after[1:], start + 1
    while before and after and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return [start + 1, len(before), after] if before or after else ["unchanged"]


def rewrite(path: Path) -> None:
    lines = [line for line in path.read_text().split("\n") if not line.startswith("| ")]
    scene: Scene = {}
    with ThreadPoolExecutor(6) as pool:
        recordings = {}
        for number, line in enumerate(lines):
            if line.startswith("@ "):
                scene = json.loads(line[2:])
            elif line.startswith("$ "):
                recordings[number] = pool.submit(record, scene, line[2:])
    for number, recording in recordings.items():
        lines[number] += "\n| " + recording.result()
    path.write_text("\n".join(lines))


if __name__ == "__main__":
    for cases in [Path(name) for name in sys.argv[1:]] or sorted(CASES.glob("*.txt")):
        rewrite(cases)
