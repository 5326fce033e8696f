"""Takes storage away from a service under load, and gives it back. The service is never restarted meanwhile."""

import resource
import shlex
import subprocess
import time
from collections import Counter

from .crash import QUICK_START
from .replica import Failure, Replica, wait_until
from .stage import Stage
from .workload import Workload

ROUNDS = 2
SECONDS_AWAY = 12


def outage(stage: Stage) -> str:
    service = stage.launch(QUICK_START)
    workload = Workload(stage, [service])
    for _ in range(ROUNDS):
        time.sleep(2)
        for lab in workload.labs:
            lab.unanswered.clear()
        take_storage(stage, service)
        try:
            print(f"without storage: {observe_refusals(stage, workload)}")
        finally:
            return_storage(stage, service)
        since = time.monotonic()
        service.await_readiness()
        print(f"with storage again: labs answered within {workload.await_service(since):.1f} s")
    # What only memory holds must not count.
    service.kill()
    service.start()
    service.await_readiness()
    workload.await_service(time.monotonic())
    return workload.verify()


def take_storage(stage: Stage, service: Replica) -> None:
    if stage.options.take:
        subprocess.run(shlex.split(stage.options.take), check=True)
    else:
        # Every write of this one process to a file now fails, as on a full disk.
        resource.prlimit(service.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))


def return_storage(stage: Stage, service: Replica) -> None:
    if stage.options.give:
        subprocess.run(shlex.split(stage.options.give), check=True)
    else:
        resource.prlimit(service.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


def observe_refusals(stage: Stage, workload: Workload) -> str:
    def all_refused() -> bool:
        stage.raise_any_failure()
        return all(lab.unanswered for lab in workload.labs)

    wait_until("every lab has refused an input", all_refused)
    time.sleep(SECONDS_AWAY)
    statuses = Counter(refusal.status for lab in workload.labs for refusal in lab.unanswered)
    if set(statuses) != {503}:
        raise Failure(f"without storage, calls must get 503, and they got {dict(statuses)} (None: no answer)")
    return f"{statuses[503]} inputs got 503"
