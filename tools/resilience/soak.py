"""A steady population of labs in ordinary use. Once retention has set in, neither heap nor disk may grow."""

import itertools
import random
import secrets
import statistics
import subprocess
import threading
import time
from collections import Counter, deque
from collections.abc import Sequence
from functools import partial

from .replica import Failure, Replica, Unanswered
from .stage import Stage

MEBIBYTE = 1 << 20
SAMPLES = 45
PAUSE_SECONDS = 0.2
VISITORS = 5
# Small, so that a steady state comes within minutes.
SETTINGS = {
    "KUBESIM_RETENTION_EVENTS": "500",
    "KUBESIM_RETENTION_TIMELINES": "2",
    "KUBESIM_RETENTION_AUDIT": "2m",
    "KUBESIM_HOSTING_IDLE_TIMEOUT": "20s",
}
SET_UP = "kubectl create deployment web --image=nginx:1.27 --replicas=3; kubectl expose deployment web --port=80"
READS = ("kubectl get pods -o wide", "kubectl describe deployment web", "kubectl logs deployment/web", "date > note")


class Population:
    """Residents last the whole soak, and half of them are followed. Visitors are forks, which are deleted or expire."""

    def __init__(self, stage: Stage, service: Replica) -> None:
        self.done: Counter[str] = Counter()
        self._service = service
        self._random = random.Random(stage.options.seed)
        self._names = map(f"soak-{secrets.token_hex(4)}-{{}}".format, itertools.count())
        self._visitors: deque[str] = deque()
        self.residents = [next(self._names) for _ in range(stage.options.labs)]
        for lab in self.residents:
            service.create(lab, clock={"mode": "running", "speed": 10})
            service.run(lab, SET_UP)
            service.call("POST", f"/simulations/{lab}/snapshots", {"name": "saved"})

    def act(self) -> None:
        mix = {self._read: 70, self._scale: 10, self._roll: 6, self._save: 4, self._restore: 2, self._fork: 4}
        (action,) = self._random.choices(list(mix), list(mix.values()))
        try:
            action(self._random.choice(self.residents))
        except Unanswered as refusal:
            raise Failure(f"{action.__name__} was not answered: {refusal!r}") from refusal
        self.done[action.__name__.lstrip("_")] += 1

    def follow(self, lab: str) -> None:
        # Readers come and go.
        self.done["streamed event"] += sum(1 for _ in itertools.islice(self._service.events(lab), 200))

    def _run(self, lab: str, command: str) -> None:
        result = self._service.run(lab, command)
        # A Pod that has only just been made has no log.
        if result["exitCode"] != 0 and "logs" not in command:
            raise Failure(f"{lab}: {command}: {result}")

    def _read(self, lab: str) -> None:
        self._run(lab, self._random.choice(READS))

    def _scale(self, lab: str) -> None:
        self._run(lab, f"kubectl scale deployment web --replicas={self._random.randint(2, 5)}")

    def _roll(self, lab: str) -> None:
        self._run(lab, f"kubectl set env deployment/web RELEASE={self._random.randint(1, 3)}")

    def _save(self, lab: str) -> None:
        self._service.call("DELETE", f"/simulations/{lab}/snapshots/saved")
        self._service.call("POST", f"/simulations/{lab}/snapshots", {"name": "saved"})

    def _restore(self, lab: str) -> None:
        # A restore loads a lab anew, which would hide a leak within it. So some are never restored.
        if self.residents.index(lab) % 4 != 0:
            self._service.call("POST", f"/simulations/{lab}/restore", {"snapshot": "saved"})

    def _fork(self, lab: str) -> None:
        visitor = next(self._names)
        expires = self._random.random() < 0.5
        request = {"name": visitor, "from": {"simulation": lab}, "ttlSeconds": 45 if expires else 86400}
        self._service.call("POST", "/simulations", request)
        self._read(visitor)
        if not expires:
            self._visitors.append(visitor)
        if len(self._visitors) > VISITORS:
            self._service.call("DELETE", f"/simulations/{self._visitors.popleft()}")


def live_heap(service: Replica) -> float:
    """The histogram follows a full collection, and its last line is the total."""
    histogram = subprocess.run(["jcmd", str(service.pid), "GC.class_histogram"], capture_output=True, check=True)
    return int(histogram.stdout.split()[-1]) / MEBIBYTE


def data_size(service: Replica) -> float:
    return sum(file.stat().st_size for file in service.data.iterdir()) / MEBIBYTE


def judge(what: str, samples: Sequence[float], tolerance: float) -> tuple[bool, str]:
    """The first third is left for settling. The last third's median may exceed the middle one's by the tolerance."""
    third = len(samples) // 3
    middle, last = statistics.median(samples[-2 * third : -third]), statistics.median(samples[-third:])
    flat = last <= middle * (1 + tolerance)
    return flat, (
        f"{what} {'is flat' if flat else 'GROWS'}: {middle:.1f} MiB in the middle third and {last:.1f} MiB in the last "
        f"({last / middle - 1:+.1%}, where {tolerance:+.0%} is allowed), and at most {max(samples):.1f} MiB"
    )


def soak(stage: Stage) -> str:
    service = stage.launch(["-Xmx512m"], SETTINGS)
    service.await_readiness()
    population = Population(stage, service)
    ended = threading.Event()
    stage.repeat(population.act, PAUSE_SECONDS, ended)
    for lab in population.residents[::2]:
        stage.repeat(partial(population.follow, lab), PAUSE_SECONDS, ended)

    heap, disk = [], []
    start = time.monotonic()
    samples = min(SAMPLES, 6 * stage.options.minutes)
    for sample in range(1, samples + 1):
        time.sleep(max(0, start + 60 * stage.options.minutes * sample / samples - time.monotonic()))
        stage.raise_any_failure()
        heap.append(live_heap(service))
        disk.append(data_size(service))
        print(f"{(time.monotonic() - start) / 60:5.1f} min: {heap[-1]:6.1f} MiB of live heap, {disk[-1]:6.1f} on disk")
    ended.set()

    print(", ".join(f"{count} {action}s" for action, count in population.done.items()))
    verdicts = [judge("The heap", heap, 0.05), judge("The data directory", disk, 0.10)]
    summary = "\n".join(text for _, text in verdicts)
    if not all(flat for flat, _ in verdicts):
        raise Failure(summary)
    return summary
