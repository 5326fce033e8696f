"""Asks too much of a service with a 512 MiB heap, in one way after another, while a neighbour must go on answering."""

import base64
import contextlib
import hashlib
import json
import os
import socket
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from .replica import ADMIN_TOKEN, PATIENCE_SECONDS, Failure, Refused, Replica, Unanswered, wait_until
from .stage import Stage

MEBIBYTE = 1 << 20
# The last two are those that docs/operating.md asks for.
JAVA_OPTIONS = ("-Xmx512m", "-XX:+UnlockDiagnosticVMOptions", "-XX:GCLockerRetryAllocationCount=100")
NEIGHBOUR = "neighbour"
AT_ONCE = 6
CROWD = 150
# A crowd's lab holds 2 MiB that no other shares, so that a hundred fill the heap.
BALLAST = "head -c 2097152 /dev/zero > ballast"


def outcome(call: Callable[[], object], *accepted: int) -> str:
    """What became of a call, which may be refused with one of these statuses and must then say why."""
    try:
        call()
    except (Refused, Unanswered) as refusal:
        if refusal.status not in accepted or not refusal.detail:
            raise Failure(f"expected a refusal with {accepted}, and got {refusal}") from refusal
        return f"{refusal.status} {refusal.detail}"
    return "done"


def tally(outcomes: Iterable[str]) -> str:
    return "; ".join(f"{count} x {text}" for text, count in Counter(outcomes).most_common())


def require(holds: bool, finding: str) -> str:
    if not holds:
        raise Failure(finding)
    return finding


@contextlib.contextmanager
def labs(service: Replica, prefix: str, count: int) -> Iterator[list[str]]:
    """Names for labs, which are deleted afterwards."""
    names = [f"{prefix}-{index}" for index in range(count)]
    try:
        yield names
    finally:
        for name in names:
            outcome(partial(service.call, "DELETE", f"/simulations/{name}", None, PATIENCE_SECONDS), 404)


def connect(service: Replica, method: str, path: str, length: int = 0) -> socket.socket:
    """Sends a request's head, and reads nothing."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", service.port))
    kind = "application/octet-stream" if "imports" in path else "application/json"
    client.sendall(
        f"{method} /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
        f"Content-Type: {kind}\r\nContent-Length: {length}\r\n\r\n".encode()
    )
    return client


def export_of(state: bytes) -> bytes:
    text = base64.b64encode(state).decode()
    parts = [text[start : start + MEBIBYTE] for start in range(0, len(text), MEBIBYTE)]
    head = {"format": "kubesim-export", "version": 1, "clock": {"mode": "paused", "speed": 1}}
    return json.dumps(head | {"sha256": hashlib.sha256(state).hexdigest(), "state": parts}).encode()


def import_file(service: Replica, file: bytes, *accepted: int) -> str:
    result = outcome(lambda: service.call("POST", "/imports?name=imported", file, PATIENCE_SECONDS), *accepted)
    return require(result != "done", result)


def million_replicas(service: Replica) -> str:
    with labs(service, "million", 1) as (lab,):
        service.create(lab)
        service.run(lab, "kubectl create deployment web --image=nginx:1.27 --replicas=1000000; sleep 5")
        conditions = service.run(lab, "kubectl get deployment web -o jsonpath='{.status.conditions}'")["stdout"]
    messages = [entry["message"] for entry in json.loads(conditions) if entry["type"] == "ReplicaFailure"]
    return require("quota" in str(messages), f"ReplicaFailure: {messages}")


def huge_imports(service: Replica) -> str:
    with connect(service, "POST", "/imports?name=imported", 4096 * MEBIBYTE) as client:
        status = client.makefile("rb").readline().split()[1]
    require(status == b"413", f"an import of 4 GiB got {status!r}")
    import_file(service, bytes(60 * MEBIBYTE), 413)
    file = export_of(os.urandom(22 * MEBIBYTE))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = pool.map(lambda _: import_file(service, file, 400, 503), range(AT_ONCE))
        return f"4 GiB and 60 MiB got 413; junk of {len(file) // MEBIBYTE} MiB at once: {tally(results)}"


def compression_bombs(service: Replica) -> str:
    def bomb(unit: bytes, mebibytes: int, head: bytes = b'{"format":1,"state":{"x":[') -> bytes:
        packer = zlib.compressobj(6, wbits=31)
        parts = [head, *[unit * (MEBIBYTE // len(unit))] * mebibytes, b'0]},"trees":[]}']
        return export_of(b"".join(map(packer.compress, parts)) + packer.flush())

    # A section named x, and then an array of empty arrays.
    packed = bomb(b"\x0a\x0b", 60, b'{"format":2}\x07\x02x\x0a')
    # The last is small enough to be loaded, several times at once.
    files = [bomb(b" ", 400), bomb(b"[],", 200), packed, *[bomb(b"{},", 4)] * AT_ONCE]
    with ThreadPoolExecutor(len(files)) as pool:
        return tally(pool.map(lambda file: import_file(service, file, 400, 413, 503), files))


def unread_stream(service: Replica) -> str:
    dropped = service.metric("kubesim_streams_dropped_total")
    body = json.dumps({"command": "while true; do seq 100000 | base64; sleep 1; done"}).encode()
    with labs(service, "unread", 1) as (lab,):
        service.create(lab)
        with connect(service, "POST", f"/simulations/{lab}/exec/stream", len(body)) as client:
            client.sendall(body)
            wait_until("the stream is cut off", lambda: service.metric("kubesim_streams_dropped_total") > dropped)
    return "the connection was closed"


def run_to_refusal(service: Replica, lab: str, command: str) -> str:
    """The command asks for more than a lab may have, so the shell or the service must stop it."""
    try:
        result = service.run(lab, command)
    except Unanswered as refusal:
        return require(refusal.status == 503, f"{refusal.status} {refusal.detail}")
    require(result["exitCode"] != 0 and result["stderr"] != "", f"{command} was not stopped: {result}")
    return str(result["stderr"].strip().splitlines()[-1].rpartition(": ")[2][:90])


def big_strings_and_files(service: Replica) -> str:
    commands = (
        "text=x; while true; do text=$text$text; done",
        "set -e; for n in $(seq 20); do head -c 15000000 /dev/zero > file-$n; sleep 1; done",
        "set -e; for n in $(seq 20); do head -c 15000000 /dev/urandom > file-$n; sleep 1; done",
    )
    with labs(service, "shell", len(commands)) as names:
        results = []
        for lab, command in zip(names, commands, strict=True):
            service.create(lab)
            results.append(run_to_refusal(service, lab, command))
        return tally(results)


def full_labs(service: Replica) -> str:
    fill = """set -e
        for n in $(seq 200); do
          head -c 675000 /dev/urandom | base64 -w0 > part
          kubectl create configmap part-$n --from-file=part
          sleep 1
        done"""
    with labs(service, "full", 2 * AT_ONCE) as names, ThreadPoolExecutor(AT_ONCE) as pool:
        for seed, lab in enumerate(names):
            service.create(lab, seed=seed)
        filled = tally(pool.map(lambda lab: run_to_refusal(service, lab, fill), names))
        woken = tally(pool.map(lambda lab: outcome(lambda: service.run(lab, "kubectl get nodes"), 503), names))
        for lab in names:
            require(service.run(lab, "kubectl get nodes")["exitCode"] == 0, f"{lab} does not answer by itself")
        return f"filling: {filled}. Using all at once: {woken}"


def crowd(service: Replica, watched: bool) -> str:
    evictions = service.metric("kubesim_simulations_evictions_total")
    with labs(service, "crowd", CROWD) as names, contextlib.ExitStack() as streams:
        for lab in names:
            service.create(lab)
            service.run(lab, f"echo {lab} > name; {BALLAST}")
            if watched:
                streams.enter_context(connect(service, "GET", f"/simulations/{lab}/events/stream")).recv(1)
        evictions = service.metric("kubesim_simulations_evictions_total") - evictions
        for lab in names[::25]:
            require(service.run(lab, "cat name")["stdout"] == f"{lab}\n", f"{lab} has lost its file")
        return require(evictions > 0, f"{CROWD} labs of 2 MiB were made, and {evictions:.0f} hibernated")


CASES: dict[str, Callable[[Replica], str]] = {
    "several full labs": full_labs,
    "a crowd of watched labs": lambda service: crowd(service, watched=True),
    "big strings and files": big_strings_and_files,
    "a million replicas": million_replicas,
    "compression bombs": compression_bombs,
    "huge imports": huge_imports,
    "a stream that nobody reads": unread_stream,
    "a crowd of idle labs": lambda service: crowd(service, watched=False),
}


def try_limits(stage: Stage) -> str:
    service = stage.launch(JAVA_OPTIONS, {"KUBESIM_WRITE_TIMEOUT": "5s"})
    service.await_readiness()
    service.create(NEIGHBOUR)
    waits: list[float] = []

    def ask_neighbour() -> None:
        start = time.monotonic()
        outcome(lambda: require(service.run(NEIGHBOUR, "kubectl get nodes")["exitCode"] == 0, "the neighbour failed"))
        waits.append(time.monotonic() - start)

    stage.repeat(ask_neighbour, 0.25, threading.Event())
    failed = []
    for name, case in CASES.items():
        if stage.options.only in name:
            start, first = time.monotonic(), len(waits)
            try:
                print(f"{name}: {case(service)}")
            except (Failure, Unanswered) as failure:
                print(f"{name}: FAILED: {failure}")
                failed.append(name)
            ask_neighbour()
            print(f"  took {time.monotonic() - start:.0f} s; the neighbour waited at most {max(waits[first:]):.1f} s")
    stage.raise_any_failure()
    require(not failed, ", ".join(failed))
    shortages = service.log.read_bytes().count(b"OutOfMemoryError")
    return f"The process lives, and the neighbour answered all {len(waits)} calls. OutOfMemoryErrors: {shortages}"
