"""Those who go on working through every case: another tenant, and a classmate of whoever asks too much."""

import itertools
import multiprocessing
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

from ..replica import Failure, Replica, Unanswered
from .cases import require
from .clients import CONFIG_MAPS, Cluster

LAB = "neighbour"
PASSING = "passing"
OTHER_TENANT = "another tenant"
MAX_WAIT_SECONDS = 1
PAUSE_SECONDS = 0.1
WARMING_ROUNDS = 10
UPLOAD = bytes(200_000)

Calls = dict[str, Callable[[], object]]


@dataclass(frozen=True)
class Visit:
    who: str
    call: str
    seconds: float
    refusal: str = ""


def judge(visits: list[Visit]) -> tuple[str, list[str]]:
    """A report, and the promises that were broken."""
    worst = {visit.who: visit for visit in sorted(visits, key=lambda visit: visit.seconds)}
    broken = sorted({f"{visit.who} got {visit.refusal}" for visit in visits if visit.refusal})
    if worst[OTHER_TENANT].seconds >= MAX_WAIT_SECONDS:
        broken.append(f"{OTHER_TENANT} waited {MAX_WAIT_SECONDS} s or more")
    waits = (f"{who} waited at most {visit.seconds:.2f} s ({visit.call})" for who, visit in sorted(worst.items()))
    return ", ".join(waits), broken


class Neighbours:
    """Each has a process of its own, so that its waits are the service's and not this interpreter's."""

    def __init__(self, service: Replica) -> None:
        self.visits: list[Visit] = []
        self._pipes: list[Connection] = []
        tenant = service.call("POST", "/tenants", {"name": f"other-{time.time_ns()}"})
        context = multiprocessing.get_context("fork")
        for who, client in ((OTHER_TENANT, service.acting_as(tenant["token"])), ("a classmate", service)):
            ours, theirs = context.Pipe()
            context.Process(target=keep_calling, args=(who, settle(client), theirs), daemon=True).start()
            theirs.close()
            self._pipes.append(ours)

    def take_visits(self) -> list[Visit]:
        """Those since the last time, and at least one of each. A call that is still waiting counts too."""
        for pipe in self._pipes:
            pipe.send(None)
        visits = [visit for pipe in self._pipes for visit in pipe.recv()]
        self.visits += visits
        return visits


def make_and_delete(client: Replica) -> None:
    client.create(PASSING)
    client.call("DELETE", f"/simulations/{PASSING}")


def settle(client: Replica) -> Calls:
    client.create(LAB)
    cluster = Cluster(client, LAB)
    calls: Calls = {
        "a command": lambda: require(client.run(LAB, "kubectl get nodes")["exitCode"] == 0, "a command that failed"),
        "a list over a new TLS connection": lambda: cluster.call("GET", CONFIG_MAPS),
        "an upload": lambda: client.call("PUT", f"/simulations/{LAB}/files?path=upload", UPLOAD),
        "making and deleting a lab": lambda: make_and_delete(client),
    }
    for call in [*calls.values()] * WARMING_ROUNDS:
        call()
    return calls


def keep_calling(who: str, calls: Calls, pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    visits = []
    for name, call in itertools.cycle(calls.items()):
        start, refusal = time.monotonic(), ""
        try:
            call()
        except (Failure, Unanswered) as failure:
            refusal = str(failure)
        visits.append(Visit(who, name, time.monotonic() - start, refusal))
        if pipe.poll(PAUSE_SECONDS):
            pipe.recv()
            pipe.send(visits)
            visits = []
