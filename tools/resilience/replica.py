"""The service as a process, and HTTP calls to it."""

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


class Unanswered(Exception):
    """A call that may or may not have taken effect."""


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
        self.in_rotation = False
        self._command = command
        self._log = folder / f"{port}.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._settings = {
            "SERVER_ADDRESS": "127.0.0.1",
            "SERVER_PORT": str(port),
            "KUBESIM_KUBE_API_PORT": str(port + 1),
            "KUBESIM_DATA_DIR": str(folder / str(port)),
            "KUBESIM_ADMIN_TOKEN": ADMIN_TOKEN,
            **settings,
        }

    def start(self) -> None:
        # Inherited settings could point the trial at a real database or cluster.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("SPRING_", "KUBESIM_"))}
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(self._command, env=inherited | self._settings, stdout=log, stderr=log)

    def await_readiness(self) -> None:
        wait_until(f"port {self.port} is ready", self._is_ready)
        self.in_rotation = True

    def has_exited(self) -> bool:
        return self._process is None or self._process.poll() is not None

    def kill(self) -> None:
        self._signal(signal.SIGKILL)
        self.in_rotation = False
        wait_until(f"port {self.port} has died", self.has_exited)

    def freeze(self) -> None:
        self._signal(signal.SIGSTOP)
        self.in_rotation = False

    def resume(self) -> None:
        self.in_rotation = True
        self._signal(signal.SIGCONT)

    def call(self, method: str, path: str, body: Json | None = None, seconds: float = CALL_SECONDS) -> Json:
        answer: Json = json.loads(b"".join(self._lines(method, "/api/v1" + path, body, {}, seconds)) or "{}")
        return answer

    def events(self, path: str, after: int) -> Iterator[Json]:
        for line in self._lines("GET", "/api/v1" + path, None, {"Last-Event-ID": str(after)}, CALL_SECONDS):
            if line.startswith(b"data:") and line.endswith(b"\n"):
                yield json.loads(line.removeprefix(b"data:"))

    def _lines(
        self, method: str, path: str, body: Json | None, headers: Mapping[str, str], seconds: float
    ) -> Iterator[bytes]:
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}{path}",
            method=method,
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {ADMIN_TOKEN}", "Content-Type": "application/json", **headers},
        )
        try:
            with OPENER.open(request, timeout=seconds) as response:
                yield from response
                if response.length:
                    raise Unanswered("the answer was cut short")
        except urllib.error.HTTPError as refusal:
            if refusal.code in PASSING_STATUSES:
                raise Unanswered(refusal.code) from refusal
            raise Failure(f"{method} {path}: {refusal.code} {refusal.read()!r}") from refusal
        except (OSError, http.client.HTTPException) as broken:
            raise Unanswered(broken) from broken

    def _is_ready(self) -> bool:
        if self.has_exited():
            raise Failure(f"the service on port {self.port} did not start; see {self._log}")
        try:
            return any(self._lines("GET", "/actuator/health/readiness", None, {}, CALL_SECONDS))
        except Unanswered:
            return False

    def _signal(self, number: signal.Signals) -> None:
        if self._process is not None:
            self._process.send_signal(number)
