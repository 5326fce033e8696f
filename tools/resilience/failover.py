"""Three replicas under load: one is killed and joins again, and another is frozen and later resumed."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from .crash import QUICK_START
from .replica import PATIENCE_SECONDS, Replica, wait_until
from .stage import Stage
from .workload import Workload

SECONDS_UNDER_LOAD = 5


def lose_replicas(stage: Stage) -> str:
    ports = [stage.port(index) + 2 for index in range(3)]
    seeds = ",".join(f"127.0.0.1:{port}" for port in ports)
    replicas = [
        stage.launch(QUICK_START, {"KUBESIM_CLUSTER_SEEDS": seeds, "KUBESIM_CLUSTER_PORT": str(port)}) for port in ports
    ]
    workload = Workload(stage, replicas)
    killed, frozen = random.Random(stage.options.seed).sample(replicas, 2)
    kill_and_restart(killed, workload)
    freeze_and_resume(frozen, workload)
    return workload.verify()


def kill_and_restart(replica: Replica, workload: Workload) -> None:
    time.sleep(SECONDS_UNDER_LOAD)
    since = time.monotonic()
    replica.kill()
    print(f"killed port {replica.port}: labs were away for up to {workload.await_service(since):.1f} s")
    replica.start()
    replica.await_readiness()
    workload.await_service(since)
    print(f"port {replica.port} has joined again")


def freeze_and_resume(replica: Replica, workload: Workload) -> None:
    time.sleep(SECONDS_UNDER_LOAD)
    held = replica.metric("kubesim_simulations_live")
    since = time.monotonic()
    replica.freeze()
    away = workload.await_service(since)
    print(f"froze port {replica.port}, which had {held:.0f} labs: labs were away for up to {away:.1f} s")

    # These wait in its sockets, and invite it to write from its stale memory the moment that it resumes.
    with ThreadPoolExecutor(len(workload.labs)) as pool:
        invitations = [pool.submit(lab.write, replica, PATIENCE_SECONDS) for lab in workload.labs]
        time.sleep(1)
        since = time.monotonic()
        replica.resume()
        wait_until("the resumed replica exits", replica.has_exited)
        replica.in_rotation = False
        print(f"resumed port {replica.port}: it exited after {time.monotonic() - since:.1f} s")
        for invitation in invitations:
            invitation.result()
    workload.await_service(since)
