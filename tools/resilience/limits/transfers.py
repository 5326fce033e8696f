"""Exports and imports: honest ones at once, and files that are not what they seem."""

import base64
import hashlib
import json
import os
import time
import zlib

from ..replica import PATIENCE_SECONDS, Replica
from .cases import MEBIBYTE, at_once, case, fill, names, new_lab, require, tally
from .clients import connect, holding

AT_ONCE = 6


def export_of(state: bytes) -> bytes:
    text = base64.b64encode(state).decode()
    parts = [text[start : start + MEBIBYTE] for start in range(0, len(text), MEBIBYTE)]
    head = {"format": "kubesim-export", "version": 1, "clock": {"mode": "paused", "speed": 1}}
    return json.dumps(head | {"sha256": hashlib.sha256(state).hexdigest(), "state": parts}).encode()


def refused_at_once(service: Replica, files: list[bytes], *accepted: int) -> str:
    results = at_once(
        len(files), lambda number: service.call("POST", "/imports?name=x", files[number], PATIENCE_SECONDS), *accepted
    )
    return require("done" not in results, tally(results))


def export(service: Replica, lab: str) -> bytes:
    return b"".join(service.lines("GET", f"/api/v1/simulations/{lab}/export", None, PATIENCE_SECONDS))


def fill_the_rest(service: Replica, lab: str) -> None:
    """With noise: the watch history, the terminals' variables, containers' variables, and the files."""
    noise = "head -c {} /dev/urandom | base64 -w0"
    for script in (
        f"""for n in $(seq 20); do kubectl delete configmap part-$n; {noise.format(675_000)} > part
              kubectl create configmap part-$n --from-file=part; sleep 1; done; kubectl delete configmap part-1""",
        *[f"kept_{n}=$({noise.format(3_000_000)})" for n in range(3)],
        f"""for n in $(seq 8); do
              kubectl run holder-$n --image=busybox -- sh -c 'held=$({noise.format(3_000_000)}); sleep 100000'; sleep 90
            done""",
        "for n in 1 2 3; do head -c 13000000 /dev/urandom > noise-$n; sleep 1; done",
    ):
        result = service.run(lab, script)
        require(result["stderr"] == "", f"{lab} was not filled: {result['stderr'][:200]}")


@case
def huge_imports(service: Replica) -> str:
    with connect(service, "POST", "/imports?name=imported", 4096 * MEBIBYTE) as client:
        status = client.makefile("rb").readline().split()[1]
    require(status == b"413", f"an import of 4 GiB got {status!r}")
    files = [export_of(os.urandom(60 * MEBIBYTE))] * AT_ONCE
    return f"4 GiB got 413; junk of {len(files[0]) // MEBIBYTE} MiB at once: {refused_at_once(service, files, 400)}"


@case
def compression_bombs(service: Replica) -> str:
    def bomb(unit: bytes, mebibytes: int, head: bytes = b'{"format":1,"state":{"x":[') -> bytes:
        packer = zlib.compressobj(6, wbits=31)
        parts = [head, *[unit * (MEBIBYTE // len(unit))] * mebibytes, b'0]},"trees":[]}']
        return export_of(b"".join(map(packer.compress, parts)) + packer.flush())

    # A section named x, and then an array of empty arrays.
    packed = bomb(b"\x0a\x0b", 60, b'{"format":2}\x07\x02x\x0a')
    # The last is small enough to be loaded, several times at once.
    files = [bomb(b" ", 400), bomb(b"[],", 200), packed, *[bomb(b"{},", 4)] * AT_ONCE]
    return refused_at_once(service, files, 400, 413)


@case
def exports_and_imports_of_a_full_lab_at_once(service: Replica) -> str:
    with new_lab(service, "source") as lab, names(service, "copy", 2) as copies:
        fill(service, lab, 200)
        fill_the_rest(service, lab)
        digest = service.call("GET", f"/simulations/{lab}/digest", None, PATIENCE_SECONDS)
        files: list[bytes] = []
        at_once(len(copies), lambda _: files.append(export(service, lab)))
        at_once(len(copies), lambda n: service.call("POST", f"/imports?name={copies[n]}", files[n], PATIENCE_SECONDS))
        for copy in copies:
            same = service.call("GET", f"/simulations/{copy}/digest", None, PATIENCE_SECONDS) == digest
            require(same, f"{copy} is not what was exported")
        return f"{len(copies)} files of {len(files[0]) // MEBIBYTE} MiB went out and came back"


@case
def exports_that_nobody_reads(service: Replica) -> str:
    with new_lab(service, "unread") as lab, new_lab(service, "read") as other:
        for each in (lab, other):
            fill(service, each, 66)
        with holding(connect(service, "GET", f"/simulations/{lab}/export") for _ in range(20)) as clients:
            clients[0].recv(1)
            start = time.monotonic()
            size = len(export(service, other))
            return f"beside 20, a classmate's export of {size // MEBIBYTE} MiB took {time.monotonic() - start:.0f} s"
