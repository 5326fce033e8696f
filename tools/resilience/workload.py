"""Labs that are written to and followed without a pause, and the checks of what they hold in the end."""

import itertools
import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from .replica import CALL_SECONDS, PATIENCE_SECONDS, Failure, Json, Replica, Unanswered, wait_until
from .stage import Stage

PAUSE_SECONDS = 0.25
SCALE_EVERY = 10


def check_log(logged: Sequence[int], answered: Mapping[int, int]) -> None:
    """`answered` has, for each input that was answered, the length that its answer gave for the log.

    Two writers would each extend a log of their own, so one's answers would disagree with the log that is left.
    """
    if repeated := [number for number, count in Counter(logged).items() if count > 1]:
        raise Failure(f"inputs {repeated} were applied twice")
    if lost := sorted(answered.keys() - set(logged)):
        raise Failure(f"answered inputs {lost} are lost")
    if forked := [number for line, number in enumerate(logged, 1) if answered.get(number, line) != line]:
        raise Failure(f"inputs {forked} were answered from another state than the one that was kept")


class Lab:
    """Each input appends its own number to a file, and counts the lines. None is sent twice, whatever became of it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.answered: dict[int, int] = {}
        self.unanswered: list[Unanswered] = []
        self.answer_times: list[float] = []
        self.last_answered_was_sent_at = 0.0
        self.streamed: list[Json] = []
        self._numbers = itertools.count(1)

    def create(self, replica: Replica, seed: int) -> None:
        replica.create(self.name, seed=seed)
        replica.run(self.name, "touch log; kubectl create deployment web --image=nginx:1.27")

    def write(self, replica: Replica, seconds: float = CALL_SECONDS) -> None:
        number = next(self._numbers)
        command = f"echo {number} >> log; wc -l < log; sleep 1"
        if number % SCALE_EVERY == 0:
            command += f"; kubectl scale deployment web --replicas={number // SCALE_EVERY % 4}"
        sent_at = time.monotonic()
        try:
            result = replica.run(self.name, command, seconds)
        except Unanswered as refusal:
            self.unanswered.append(refusal)
            return
        if result["exitCode"] != 0:
            raise Failure(f"{self.name}: input {number} failed: {result}")
        self.answered[number] = int(result["stdout"].split()[0])
        self.answer_times.append(time.monotonic())
        self.last_answered_was_sent_at = sent_at

    def follow(self, replica: Replica) -> None:
        for event in replica.events(self.name, self._last_streamed_id()):
            self.streamed.append(event)

    def longest_silence(self, since: float) -> float:
        moments = [since, *(moment for moment in self.answer_times if moment > since)]
        return max(later - earlier for earlier, later in itertools.pairwise(moments))

    def verify(self, replica: Replica) -> None:
        try:
            check_log([int(line) for line in replica.run(self.name, "cat log")["stdout"].split()], self.answered)
        except Failure as failure:
            raise Failure(f"{self.name}: {failure}") from failure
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
            path = f"/simulations/{self.name}/events?limit=1000&after={after}"
            page = replica.call("GET", path, None, PATIENCE_SECONDS)
            events += page["items"]
            after = page.get("next", "")
        return events


class Workload:
    """One writer and one reader for each lab. Every call goes to a replica picked at random."""

    def __init__(self, stage: Stage, replicas: Sequence[Replica]) -> None:
        prefix = secrets.token_hex(4)
        self.labs = [Lab(f"trial-{prefix}-{index}") for index in range(stage.options.labs)]
        self._stage = stage
        self._replicas = replicas
        self._random = random.Random(stage.options.seed)
        for replica in replicas:
            replica.await_readiness()
        for index, lab in enumerate(self.labs):
            lab.create(replicas[index % len(replicas)], stage.options.seed + index)
        self._writing_ended = threading.Event()
        self._writers = [self._repeat(lab.write, self._writing_ended) for lab in self.labs]
        self._reading_ended = threading.Event()
        for lab in self.labs:
            self._repeat(lab.follow, self._reading_ended)
        self.await_service(time.monotonic())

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
        self._stage.raise_any_failure()
        self._reading_ended.set()
        return (
            f"{len(self.labs)} labs: {sum(len(lab.answered) for lab in self.labs)} answered inputs are there exactly "
            f"once and where their answers said, {sum(len(lab.unanswered) for lab in self.labs)} unanswered ones at "
            f"most once, and {sum(len(lab.streamed) for lab in self.labs)} streamed events equal the history"
        )

    def _all_answered_after(self, moment: float) -> bool:
        self._stage.raise_any_failure()
        return all(lab.last_answered_was_sent_at > moment for lab in self.labs)

    def _repeat(self, action: Callable[[Replica], None], ended: threading.Event) -> threading.Thread:
        def on_any_replica() -> None:
            if available := [replica for replica in self._replicas if replica.in_rotation]:
                action(self._random.choice(available))

        return self._stage.repeat(on_any_replica, PAUSE_SECONDS, ended)
