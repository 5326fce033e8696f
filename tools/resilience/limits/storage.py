"""Long histories, and all that a lab can leave on the disk."""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import count

from ..replica import PATIENCE_SECONDS, Replica
from .cases import MEBIBYTE, case, new_lab, outcome, require
from .clients import connect, holding

LAB_QUOTA_BYTES = 1 << 30
# The file also holds what was replaced in the last 45 s.
MAX_GROWTH_BYTES = 4 * LAB_QUOTA_BYTES


def file_bytes(service: Replica) -> int:
    return sum(file.stat().st_size for file in service.data.glob("*.db"))


def until_refused(service: Replica, lab: str, call: Callable[[int], object]) -> str:
    before = file_bytes(service)
    for number in count():
        result = outcome(partial(call, number), 403)
        growth = file_bytes(service) - before
        require(growth < MAX_GROWTH_BYTES, f"the database grew by {growth / MEBIBYTE:.0f} MiB in {number} calls")
        if result != "done":
            break
    require("quota.storedBytesPerSimulation" in result, result)
    service.call("DELETE", f"/simulations/{lab}/history", None, PATIENCE_SECONDS)
    return f"call {number + 1} was refused, when the database had grown by {growth / MEBIBYTE:.0f} MiB"


@case
def abandoned_looks_into_a_long_history(service: Replica) -> str:
    with new_lab(service, "long") as lab:
        service.run(lab, "kubectl create deployment web --image=nginx:1.27 --replicas=50")
        service.call("POST", f"/simulations/{lab}/clock/advance", {"seconds": 864_000}, PATIENCE_SECONDS)
        path = f"/simulations/{lab}/object-history?object=deployment/web"
        with holding(connect(service, "GET", path) for _ in range(40)):
            time.sleep(5)
        start = time.monotonic()
        service.call("POST", f"/simulations/{lab}/snapshots", {"name": "next"}, PATIENCE_SECONDS)
        seconds = time.monotonic() - start
        return require(seconds < 1, f"after 40 were abandoned, the lab's own next snapshot took {seconds:.2f} s")


@case
def one_file_overwritten_without_end(service: Replica) -> str:
    noise = random.Random(1)
    with new_lab(service, "overwritten") as lab:
        path = f"/simulations/{lab}/files?path=noise"
        report = until_refused(
            service, lab, lambda _: service.call("PUT", path, noise.randbytes(4_000_000), PATIENCE_SECONDS)
        )
        require(service.run(lab, "wc -c < noise")["stdout"].strip() == "4000000", "the file went with the history")
        return report


@case
def answers_kept_without_end(service: Replica) -> str:
    def ask(lab: str, number: int) -> int:
        request = {"command": "head -c 11000000 /dev/urandom | base64 -w0"}
        key = {"Idempotency-Key": f"{lab}-{number}"}
        return sum(map(len, service.lines("POST", f"/api/v1/simulations/{lab}/exec", request, PATIENCE_SECONDS, key)))

    with new_lab(service, "answers") as lab:
        return until_refused(service, lab, lambda number: ask(lab, number))


@case
def snapshots_without_end(service: Replica) -> str:
    with new_lab(service, "snapshots") as lab:
        for number in range(3):
            service.run(lab, f"head -c 15000000 /dev/urandom > noise-{number}")
        path = f"/simulations/{lab}/snapshots"
        return until_refused(
            service, lab, lambda number: service.call("POST", path, {"name": f"copy-{number}"}, PATIENCE_SECONDS)
        )


@case
def containers_that_log_all_they_may(service: Replica) -> str:
    script = "yes $HOSTNAME-$RANDOM | head -c 130000; sleep 99999"
    containers = ",".join(f"{{name: c{n}, image: 'busybox:1.37', command: [sh, -c, '{script}']}}" for n in range(25))
    pod = f"{{apiVersion: v1, kind: Pod, metadata: {{generateName: log-}}, spec: {{containers: [{containers}]}}}}"
    with new_lab(service, "logs") as lab:
        service.call("PUT", f"/simulations/{lab}/files?path=pod.yaml", pod.encode())
        started = service.run(lab, "set -e; for n in $(seq 90); do kubectl create -f pod.yaml; sleep 1; done; sleep 60")
        require(started["exitCode"] == 0, started["stderr"])
        service.call("POST", f"/simulations/{lab}/snapshots", {"name": "full"}, PATIENCE_SECONDS)
        service.call("POST", f"/simulations/{lab}/restore", {"snapshot": "full"}, PATIENCE_SECONDS)
        running = service.run(lab, "kubectl get pods | grep -c 25/25")["stdout"].strip()
        return require(running == "90", f"{running} of 90 Pods of 25 containers run after a restore")
