"""Run from the repository's root, as `python3 -m tools.resilience crash` or `... replicas`. See docs/replicas.md."""

import argparse
import random
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from .replica import Failure, Replica, Unanswered, wait_until
from .workload import Workload

PORTS_PER_REPLICA = 3
SECONDS_UNDER_LOAD = 3


def crash(service: Replica, workload: Workload, options: argparse.Namespace) -> None:
    moments = random.Random(options.seed)
    for kill in range(1, options.kills + 1):
        # Some faults of a database show only after its background work has had time to run.
        seconds = moments.uniform(61, 75) if kill % options.long_every == 0 else moments.uniform(0, SECONDS_UNDER_LOAD)
        time.sleep(seconds)
        killed = time.monotonic()
        service.kill()
        service.start()
        service.await_readiness()
        print(f"kill {kill}, after {seconds:.1f} s: labs were away for up to {workload.await_service(killed):.1f} s")


def lose_replicas(replicas: Sequence[Replica], workload: Workload, options: argparse.Namespace) -> None:
    killed, frozen = random.Random(options.seed).sample(replicas, 2)
    time.sleep(SECONDS_UNDER_LOAD)
    since = time.monotonic()
    killed.kill()
    print(f"killed port {killed.port}: labs were away for up to {workload.await_service(since):.1f} s")

    killed.start()
    killed.await_readiness()
    workload.await_service(since)
    print(f"port {killed.port} has joined again")

    since = time.monotonic()
    frozen.freeze()
    print(f"froze port {frozen.port}: labs were away for up to {workload.await_service(since):.1f} s")

    since = time.monotonic()
    frozen.resume()
    wait_until("the resumed replica exits", frozen.has_exited)
    frozen.in_rotation = False
    print(f"resumed port {frozen.port}: it exited after {time.monotonic() - since:.1f} s")
    workload.await_service(since)


def plan_replicas(options: argparse.Namespace, folder: Path) -> list[Replica]:
    command = shlex.split(options.command)
    database = {"SPRING_DATASOURCE_URL": options.postgres} if options.postgres else {}
    if options.trial == "crash":
        return [Replica(command, folder, options.port, database)]
    ports = [options.port + index * PORTS_PER_REPLICA for index in range(3)]
    cluster = database | {"KUBESIM_CLUSTER_SEEDS": ",".join(f"127.0.0.1:{port + 2}" for port in ports)}
    return [Replica(command, folder, port, cluster | {"KUBESIM_CLUSTER_PORT": str(port + 2)}) for port in ports]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("trial", choices=["crash", "replicas"])
    parser.add_argument("--command", default="java -jar sim-service/target/kubesim.jar", help="starts the service")
    parser.add_argument("--postgres", metavar="JDBC_URL", help="a scratch database; without it, H2")
    parser.add_argument("--port", type=int, default=18080, help="the first of up to nine ports on loopback")
    parser.add_argument("--labs", type=int, default=20, help="how many are driven at once")
    parser.add_argument("--seed", type=int, default=1, help="picks the moments and the victims")
    parser.add_argument("--kills", type=int, default=100, help="for the crash trial")
    parser.add_argument("--long-every", type=int, default=10, metavar="N", help="each Nth run lasts over a minute")
    options = parser.parse_args()
    if options.trial == "replicas" and not options.postgres:
        parser.error("replicas need --postgres")
    if min(options.labs, options.kills, options.long_every) < 1:
        parser.error("--labs, --kills and --long-every must be at least 1")
    return options


def main() -> int:
    options = parse_options()
    folder = Path(tempfile.mkdtemp(prefix="kubesim-resilience-"))
    replicas = plan_replicas(options, folder)
    try:
        for replica in replicas:
            replica.start()
        for replica in replicas:
            replica.await_readiness()
        workload = Workload(replicas, options.labs, options.seed)
        workload.await_service(time.monotonic())
        if options.trial == "crash":
            crash(replicas[0], workload, options)
        else:
            lose_replicas(replicas, workload, options)
        print(workload.verify())
    except (Failure, Unanswered) as failure:
        print(f"FAILED: {failure!r}\nThe logs and data are in {folder}", file=sys.stderr)
        return 1
    finally:
        for replica in replicas:
            replica.kill()
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
