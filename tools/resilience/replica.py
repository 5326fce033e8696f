"""The service as a process, and HTTP calls to it."""

import copy
import http.client
import json
import os
import secrets
import signal
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PATIENCE_SECONDS = 300
CALL_SECONDS = 15
ADMIN_TOKEN = secrets.token_hex(24)
# A lab that is being unloaded answers 409, and one that is moving 503.
PASSING_STATUSES = (409, 429, 503)
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Failure(Exception):
    """The service broke a promise."""


class Refused(Failure):
    """An answer that asking again would not change."""

    def __init__(self, call: str, status: int, detail: str) -> None:
        super().__init__(f"{call}: {status} {detail}")
        self.status = status
        self.detail = detail


class Unanswered(Exception):
    """A call that may or may not have taken effect. It has no status if the connection broke or timed out."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail


def wait_until(what: str, condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"waited {PATIENCE_SECONDS} s in vain until {what}")
        time.sleep(0.1)


class Replica:
    """Listens on loopback, on `port` and the next one. `in_rotation` is what a load balancer would know of it."""

    def __init__(self, command: Sequence[str], folder: Path, port: int, settings: Mapping[str, str]) -> None:
        self.port = port
        self.token = ADMIN_TOKEN
        self.in_rotation = False
        self.data = folder / str(port)
        self.log = folder / f"{port}.log"
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._settings = {
            "SERVER_ADDRESS": "127.0.0.1",
            "SERVER_PORT": str(port),
            "KUBESIM_KUBE_API_PORT": str(port + 1),
            "KUBESIM_DATA_DIR": str(self.data),
            "KUBESIM_ADMIN_TOKEN": ADMIN_TOKEN,
            **settings,
        }

    @property
    def pid(self) -> int:
        if self._process is None or self.has_exited():
            raise Failure(f"the service on port {self.port} has died; see {self.log}")
        return self._process.pid

    def start(self) -> None:
        # Inherited settings could point the trial at a real database or cluster.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("SPRING_", "KUBESIM_"))}
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(self._command, env=inherited | self._settings, stdout=log, stderr=log)

    def await_readiness(self) -> None:
        wait_until(f"port {self.port} is ready", self.is_ready)
        self.in_rotation = True

    def is_ready(self) -> bool:
        if self.has_exited():
            raise Failure(f"the service on port {self.port} is not running; see {self.log}")
        try:
            return any(self.lines("GET", "/actuator/health/readiness"))
        except Unanswered:
            return False

    def has_exited(self) -> bool:
        return self._process is None or self._process.poll() is not None

    def kill(self) -> None:
        self._end(signal.SIGKILL)

    def terminate(self) -> None:
        self._end(signal.SIGTERM)

    def freeze(self) -> None:
        self._signal(signal.SIGSTOP)
        self.in_rotation = False

    def resume(self) -> None:
        self.in_rotation = True
        self._signal(signal.SIGCONT)

    def acting_as(self, token: str) -> "Replica":
        """For calls alone."""
        other = copy.copy(self)
        other.token = token
        return other

    def call(self, method: str, path: str, body: Json | bytes | None = None, seconds: float = CALL_SECONDS) -> Json:
        answer: Json = json.loads(b"".join(self.lines(method, "/api/v1" + path, body, seconds)) or "{}")
        return answer

    def create(self, name: str, **fields: object) -> None:
        request = {"name": name, "clock": {"mode": "onDemand"}, "ttlSeconds": 86400, **fields}
        self.call("POST", "/simulations", request, PATIENCE_SECONDS)

    def run(self, lab: str, command: str, seconds: float = PATIENCE_SECONDS) -> Json:
        return self.call("POST", f"/simulations/{lab}/exec", {"command": command}, seconds)

    def events(self, lab: str, after: int | None = None) -> Iterator[Json]:
        headers = {} if after is None else {"Last-Event-ID": str(after)}
        for line in self.lines("GET", f"/api/v1/simulations/{lab}/events/stream", None, 2 * CALL_SECONDS, headers):
            if line.startswith(b"data:") and line.endswith(b"\n"):
                yield json.loads(line.removeprefix(b"data:"))

    def metric(self, name: str) -> float:
        rows = (line.decode().rsplit(maxsplit=1) for line in self.lines("GET", "/actuator/prometheus"))
        return sum(float(row[1]) for row in rows if row and row[0].partition("{")[0] == name)

    def lines(
        self,
        method: str,
        path: str,
        body: Json | bytes | None = None,
        seconds: float = CALL_SECONDS,
        headers: Mapping[str, str] | None = None,
    ) -> Iterator[bytes]:
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}{path}",
            method=method,
            data=json.dumps(body).encode() if isinstance(body, dict) else body,
            headers={"Authorization": f"Bearer {self.token}", "Content-Type": kind, **(headers or {})},
        )
        try:
            with OPENER.open(request, timeout=seconds) as response:
                yield from response
                if response.length:
                    raise Unanswered("the answer was cut short")
        except urllib.error.HTTPError as refusal:
            if refusal.code in PASSING_STATUSES:
                raise Unanswered(detail_of(refusal), refusal.code) from refusal
            raise Refused(f"{method} {path}", refusal.code, detail_of(refusal)) from refusal
        except (OSError, http.client.HTTPException) as broken:
            raise Unanswered(repr(broken)) from broken

    def _end(self, number: signal.Signals) -> None:
        self._signal(number)
        self.in_rotation = False
        wait_until(f"port {self.port} has exited", self.has_exited)

    def _signal(self, number: signal.Signals) -> None:
        if self._process is not None:
            self._process.send_signal(number)


def detail_of(refusal: urllib.error.HTTPError) -> str:
    try:
        return str(json.load(refusal)["detail"])
    except (OSError, http.client.HTTPException, ValueError, KeyError):
        return ""
