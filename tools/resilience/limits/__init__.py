"""Asks too much of a service with a 1 GiB heap, in one way after another, while its neighbours must hardly notice.

A case is one function with `@case`, in the module for its subject.
"""

import os
import time

from ..replica import Failure, Replica, Unanswered, wait_until
from ..stage import Stage
from . import answers, bodies, labs, processor, storage, transfers
from .cases import CASES, Case, require
from .neighbours import Neighbours, judge

__all__ = ["answers", "bodies", "labs", "processor", "storage", "transfers", "try_limits"]

JAVA_OPTIONS = ("-Xmx1g",)


def try_limits(stage: Stage) -> str:
    service = stage.launch(JAVA_OPTIONS)
    service.await_readiness()
    chosen = {name: case for name, case in CASES.items() if any(word in name for word in stage.options.only)}
    require(bool(chosen), f"no case has any of {stage.options.only} in its name")
    neighbours = Neighbours(service)
    # Hundreds of clients would be on other machines, and must not take the cores from the service or its neighbours.
    os.nice(19)
    failed = [name for name, case in chosen.items() if not holds(name, case, service, neighbours)]
    require(not failed, ", ".join(failed))
    return f"No OutOfMemoryError, and no refusal of {len(neighbours.visits)} calls; {judge(neighbours.visits)[0]}"


def holds(name: str, case: Case, service: Replica, neighbours: Neighbours) -> bool:
    start, logged = time.monotonic(), service.log.stat().st_size
    faults = []
    try:
        print(f"{name}: {case(service)}")
        wait_until("nothing is left in flight", lambda: service.metric("kubesim_budget_held_bytes") < 1 << 20)
    except (Failure, Unanswered) as failure:
        faults.append(str(failure))
    report, suffered = judge(neighbours.take_visits())
    print(f"  {name} took {time.monotonic() - start:.0f} s; {report}")
    if b"OutOfMemoryError" in service.log.read_bytes()[logged:]:
        faults.append("the log has an OutOfMemoryError")
    for fault in faults + suffered:
        print(f"  FAILED: {fault}")
    return not faults and not suffered
