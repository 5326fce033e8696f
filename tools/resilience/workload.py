"""Labs that are written to and followed without a pause, and the checks of what they hold in the end."""

import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from .replica import PATIENCE_SECONDS, Failure, Json, Replica, Unanswered, wait_until

PAUSE_SECONDS = 0.1
SCALE_EVERY = 10


class Lab:
    """Each input appends its own number to a file. None is sent twice, whatever became of it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = f"/simulations/{name}"
        self.sent = 0
        self.answered: list[int] = []
        self.answer_times: list[float] = []
        self.last_answered_was_sent_at = 0.0
        self.streamed: list[Json] = []

    def create(self, replica: Replica, seed: int) -> None:
        request = {"name": self.name, "seed": seed, "clock": {"mode": "onDemand"}, "ttlSeconds": 86400}
        replica.call("POST", "/simulations", request, PATIENCE_SECONDS)
        self._run(replica, "touch log; kubectl create deployment web --image=nginx:1.27")

    def write(self, replica: Replica) -> None:
        self.sent += 1
        command = f"echo {self.sent} >> log; sleep 1"
        if self.sent % SCALE_EVERY == 0:
            command += f"; kubectl scale deployment web --replicas={self.sent // SCALE_EVERY % 4}"
        sent_at = time.monotonic()
        if replica.call("POST", self.path + "/exec", {"command": command})["exitCode"] != 0:
            raise Failure(f"{self.name}: input {self.sent} failed")
        self.answered.append(self.sent)
        self.answer_times.append(time.monotonic())
        self.last_answered_was_sent_at = sent_at

    def follow(self, replica: Replica) -> None:
        for event in replica.events(self.path + "/events/stream", self._last_streamed_id()):
            self.streamed.append(event)

    def longest_silence(self, since: float) -> float:
        moments = [since, *(moment for moment in self.answer_times if moment > since)]
        return max(later - earlier for earlier, later in pairwise(moments))

    def verify(self, replica: Replica) -> None:
        logged = [int(line) for line in self._run(replica, "cat log").split()]
        answered = set(self.answered)
        if repeated := [number for number, count in Counter(logged).items() if count > 1]:
            raise Failure(f"{self.name}: inputs {repeated} were applied twice")
        if [number for number in logged if number in answered] != self.answered:
            raise Failure(f"{self.name}: answered inputs are out of order or lost: {sorted(answered - set(logged))}")
        history = self._history(replica)
        wait_until(f"{self.name}'s stream has caught up", lambda: self._last_streamed_id() >= history[-1]["id"])
        for streamed, stored in zip(self.streamed, history, strict=False):
            if streamed != stored:
                raise Failure(f"{self.name}: the stream gave {streamed} where the history has {stored}")

    def _last_streamed_id(self) -> int:
        return int(self.streamed[-1]["id"]) if self.streamed else 0

    def _history(self, replica: Replica) -> list[Json]:
        events: list[Json] = []
        after = "0"
        while after:
            page = replica.call("GET", f"{self.path}/events?limit=1000&after={after}", None, PATIENCE_SECONDS)
            events += page["items"]
            after = page.get("next", "")
        return events

    def _run(self, replica: Replica, command: str) -> str:
        return str(replica.call("POST", self.path + "/exec", {"command": command}, PATIENCE_SECONDS)["stdout"])


class Workload:
    """One writer and one reader for each lab. Every call goes to a replica picked at random."""

    def __init__(self, replicas: Sequence[Replica], size: int, seed: int) -> None:
        prefix = secrets.token_hex(4)
        self.labs = [Lab(f"trial-{prefix}-{index}") for index in range(size)]
        self._replicas = replicas
        self._random = random.Random(seed)
        self._writing_ended = threading.Event()
        self._failures: list[Exception] = []
        for index, lab in enumerate(self.labs):
            lab.create(replicas[index % len(replicas)], seed + index)
        self._writers = [self._repeat(lab.write, self._writing_ended) for lab in self.labs]
        self._reading_ended = threading.Event()
        for lab in self.labs:
            self._repeat(lab.follow, self._reading_ended)

    def await_service(self, since: float) -> float:
        """Waits until every lab has answered an input sent from now on. Gives the longest that any was away."""
        now = time.monotonic()
        wait_until("every lab answers", lambda: self._all_answered_after(now))
        return max(lab.longest_silence(since) for lab in self.labs)

    def verify(self) -> str:
        self._writing_ended.set()
        for writer in self._writers:
            writer.join()
        replica = next(replica for replica in self._replicas if replica.in_rotation)
        for lab in self.labs:
            lab.verify(replica)
        self._raise_any_failure()
        self._reading_ended.set()
        answered = sum(len(lab.answered) for lab in self.labs)
        return (
            f"{len(self.labs)} labs: {answered} answered inputs are there exactly once, "
            f"{sum(lab.sent for lab in self.labs) - answered} unanswered ones at most once, "
            f"and {sum(len(lab.streamed) for lab in self.labs)} streamed events equal the history"
        )

    def _all_answered_after(self, moment: float) -> bool:
        self._raise_any_failure()
        return all(lab.last_answered_was_sent_at > moment for lab in self.labs)

    def _raise_any_failure(self) -> None:
        if self._failures:
            raise self._failures[0]

    def _repeat(self, action: Callable[[Replica], None], ended: threading.Event) -> threading.Thread:
        def run() -> None:
            while not ended.wait(PAUSE_SECONDS):
                if available := [replica for replica in self._replicas if replica.in_rotation]:
                    try:
                        action(self._random.choice(available))
                    except Unanswered:
                        continue
                    except Exception as failure:
                        self._failures.append(failure)
                        return

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread
