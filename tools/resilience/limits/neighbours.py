"""Those who go on working through every case: another tenant, and a classmate of whoever asks too much."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..replica import Failure, Replica, Unanswered
from ..stage import Stage
from .cases import require
from .clients import CONFIG_MAPS, Cluster

LAB = "neighbour"
OTHER_TENANT = "another tenant"
MAX_WAIT_SECONDS = 1
WARMING_ROUNDS = 10
UPLOAD = bytes(200_000)


@dataclass(frozen=True)
class Visit:
    who: str
    seconds: float
    refusal: str = ""


def judge(visits: list[Visit]) -> tuple[str, list[str]]:
    """A report, and the promises that were broken."""
    worst = {who: max(each.seconds for each in visits if each.who == who) for who in sorted({v.who for v in visits})}
    broken = sorted({f"{visit.who} got {visit.refusal}" for visit in visits if visit.refusal})
    if worst[OTHER_TENANT] >= MAX_WAIT_SECONDS:
        broken.append(f"{OTHER_TENANT} waited {MAX_WAIT_SECONDS} s or more")
    return ", ".join(f"{who} waited at most {seconds:.2f} s" for who, seconds in worst.items()), broken


class Neighbours:
    def __init__(self, stage: Stage, service: Replica) -> None:
        self._visits: list[Visit] = []
        self._first = 0
        self._turns: list[Callable[[], None]] = []
        tenant = service.call("POST", "/tenants", {"name": f"other-{time.time_ns()}"})
        for who, client in ((OTHER_TENANT, service.acting_as(tenant["token"])), ("a classmate", service)):
            calls = itertools.cycle(self._settle(client))
            self._turns.append(partial(self._visit, who, calls.__next__, threading.Lock()))
            stage.repeat(self._turns[-1], 0.1, threading.Event())

    def begin(self) -> None:
        self._first = len(self._visits)

    def end(self) -> tuple[str, list[str]]:
        """A call that is still waiting counts too."""
        for turn in self._turns:
            turn()
        return judge(self._visits[self._first :])

    def summary(self) -> str:
        return f"Of {len(self._visits)} calls none was refused; {judge(self._visits)[0]}"

    @staticmethod
    def _settle(client: Replica) -> list[Callable[[], object]]:
        client.create(LAB)
        cluster = Cluster(client, LAB)
        calls: list[Callable[[], object]] = [
            lambda: require(client.run(LAB, "kubectl get nodes")["exitCode"] == 0, "a command that failed"),
            lambda: cluster.call("GET", CONFIG_MAPS),
            lambda: client.call("PUT", f"/simulations/{LAB}/files?path=upload", UPLOAD),
        ]
        for call in calls * WARMING_ROUNDS:
            call()
        return calls

    def _visit(self, who: str, pick: Callable[[], Callable[[], object]], one_at_a_time: threading.Lock) -> None:
        with one_at_a_time:
            start, refusal = time.monotonic(), ""
            try:
                pick()()
            except (Failure, Unanswered) as failure:
                refusal = str(failure)
            self._visits.append(Visit(who, time.monotonic() - start, refusal))
