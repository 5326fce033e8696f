"""Large answers: read at once, or not read at all."""

import json
import time

from ..replica import PATIENCE_SECONDS, Replica, wait_until
from .cases import MEBIBYTE, at_once, case, fill, names, new_lab, require, tally
from .clients import CONFIG_MAPS, Cluster, connect, holding, post_unread

SIXTY_MEGABYTES = 66
LONG_OUTPUT = {"command": "head -c 15000000 /dev/zero"}
LINGER_SECONDS = 10


def list_and_watch(cluster: Cluster) -> int:
    listed = json.loads(cluster.call("GET", CONFIG_MAPS))["items"]
    watched = cluster.call("GET", f"{CONFIG_MAPS}?watch=true&timeoutSeconds=1").splitlines()
    require(len(listed) == len(watched) > SIXTY_MEGABYTES, f"{len(listed)} were listed and {len(watched)} watched")
    return len(listed)


@case
def watches_and_lists_that_nobody_reads(service: Replica) -> str:
    with new_lab(service, "unread") as lab, new_lab(service, "read") as other:
        for each in (lab, other):
            fill(service, each, SIXTY_MEGABYTES)
        cluster = Cluster(service, lab)
        with holding(cluster.connect("GET", CONFIG_MAPS + query) for query in ["?watch=true", "?pretty=true"] * 20):
            time.sleep(LINGER_SECONDS)
            return f"beside 20 of each, of 60 MB, a classmate read {list_and_watch(Cluster(service, other))} objects"


@case
def lists_and_watches_of_a_full_lab_at_once(service: Replica) -> str:
    with new_lab(service, "full") as lab:
        fill(service, lab, 200)
        cluster = Cluster(service, lab)
        return tally(at_once(4, lambda _: list_and_watch(cluster)))


@case
def one_large_change_for_many_watches(service: Replica) -> str:
    with new_lab(service, "watched") as lab:
        cluster = Cluster(service, lab)
        with holding(cluster.connect("GET", f"{CONFIG_MAPS}?watch=true") for _ in range(900)):
            fill(service, lab, 2)
            time.sleep(LINGER_SECONDS)
            return "900 watches were sent 2 MB each, and read nothing"


@case
def long_outputs_at_once(service: Replica) -> str:
    def run(lab: str) -> None:
        result = service.run(lab, "seq -f %099g 150000")
        require(len(result["stdout"]) == 15_000_000 and result["exitCode"] == 0, f"{lab}: {result['stderr']}")

    with names(service, "output", 4) as labs:
        for lab in labs:
            service.create(lab)
        return tally(at_once(20, lambda number: run(labs[number % len(labs)])))


@case
def output_that_nobody_reads_in_many_labs(service: Replica) -> str:
    with names(service, "output", 80) as labs:
        for lab in labs:
            service.create(lab)
        paths = [f"/simulations/{lab}/{'exec' if number % 2 else 'exec/stream'}" for number, lab in enumerate(labs)]
        with holding(post_unread(service, path, LONG_OUTPUT) for path in paths):
            time.sleep(3 * LINGER_SECONDS)
            return f"80 labs printed 15 MB each; {service.metric('kubesim_budget_held_bytes') / MEBIBYTE:.0f} MiB held"


@case
def kept_answers_asked_for_again_at_once(service: Replica) -> str:
    def run(lab: str) -> None:
        path = f"/api/v1/simulations/{lab}/exec"
        size = sum(map(len, service.lines("POST", path, LONG_OUTPUT, PATIENCE_SECONDS, {"Idempotency-Key": lab})))
        require(size > 90_000_000, f"the answer had {size} bytes")

    with new_lab(service, "kept") as lab:
        run(lab)
        return tally(at_once(10, lambda _: run(lab)))


@case
def files_that_nobody_reads(service: Replica) -> str:
    with new_lab(service, "files") as lab:
        service.run(lab, "head -c 16000000 /dev/zero > large")
        with holding(connect(service, "GET", f"/simulations/{lab}/files?path=large") for _ in range(200)):
            time.sleep(LINGER_SECONDS)
            return f"200 of 16 MB; {service.metric('kubesim_budget_held_bytes') / MEBIBYTE:.0f} MiB held"


@case
def a_stream_that_nobody_reads(service: Replica) -> str:
    dropped = service.metric("kubesim_streams_dropped_total")
    request = {"command": "while true; do seq 100000 | base64; sleep 1; done"}
    with new_lab(service, "unread") as lab, post_unread(service, f"/simulations/{lab}/exec/stream", request):
        wait_until("the stream is cut off", lambda: service.metric("kubesim_streams_dropped_total") > dropped)
    return "the connection was closed"
