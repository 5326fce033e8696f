"""Where a trial runs: a scratch folder, the services that it has started, and the threads that drive them."""

import argparse
import shlex
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from .replica import ADMIN_TOKEN, Failure, Replica, Unanswered

PORTS_PER_REPLICA = 3


class Stage:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.command = shlex.split(options.command)
        self._replicas: list[Replica] = []
        self._failures: list[Exception] = []
        self._closed = threading.Event()

    def port(self, index: int) -> int:
        return int(self.options.port) + index * PORTS_PER_REPLICA

    def launch(self, java_options: Sequence[str] = (), settings: Mapping[str, str] | None = None) -> Replica:
        """Starts one more service, and does not wait for it."""
        java, *arguments = self.command
        database = {"SPRING_DATASOURCE_URL": self.options.postgres} if self.options.postgres else {}
        port = self.port(len(self._replicas))
        replica = Replica([java, *java_options, *arguments], self.folder, port, {**database, **(settings or {})})
        self._replicas.append(replica)
        replica.start()
        return replica

    def repeat(self, action: Callable[[], object], pause_seconds: float, ended: threading.Event) -> threading.Thread:
        """Goes on past calls that are not answered. Any other failure is kept for `raise_any_failure`."""

        def run() -> None:
            while not ended.wait(pause_seconds) and not self._closed.is_set():
                try:
                    action()
                except Unanswered:
                    continue
                except Exception as failure:
                    self._failures.append(failure)
                    return

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def raise_any_failure(self) -> None:
        if self._failures:
            raise self._failures[0]

    def check_logs(self) -> None:
        for replica in self._replicas:
            if ADMIN_TOKEN.encode() in replica.log.read_bytes():
                raise Failure(f"the admin token is in {replica.log}")

    def close(self) -> None:
        self._closed.set()
        for replica in self._replicas:
            replica.kill()
