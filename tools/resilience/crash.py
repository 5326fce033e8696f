"""Kills the service with SIGKILL at seeded moments, under load."""

import random
import time

from .stage import Stage
from .workload import Workload

# The time goes into starting the service again and again, which these make cheaper.
QUICK_START = ("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def crash(stage: Stage) -> str:
    service = stage.launch(QUICK_START)
    workload = Workload(stage, [service])
    moments = random.Random(stage.options.seed)
    for kill in range(1, stage.options.kills + 1):
        # Some faults of a database show only after its background work has had time to run.
        seconds = moments.uniform(61, 70) if kill % stage.options.long_every == 0 else moments.uniform(0, 2)
        time.sleep(seconds)
        killed = time.monotonic()
        service.kill()
        service.start()
        service.await_readiness()
        print(f"kill {kill}, after {seconds:.1f} s: labs were away for up to {workload.await_service(killed):.1f} s")
    return workload.verify()
