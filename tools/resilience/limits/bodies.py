"""Large requests: many at once, left halfway, or kept open."""

import contextlib
import json
import threading
import time
from collections.abc import Iterator

from ..replica import PATIENCE_SECONDS, Replica
from .cases import at_once, case, new_lab, require, tally
from .clients import CONFIG_MAPS, Cluster, connect, holding, post_unread

# Larger than an object may be, so that each is read and refused, and the lab stays small.
BODY = json.dumps({"metadata": {"name": "large"}, "data": {"text": "x" * 3_000_000}}).encode()
STDIN = "x" * 4_000_000


def upload_beside(service: Replica) -> str:
    """A body as large as any must still get through, to another lab of the tenant."""
    with new_lab(service, "beside") as lab:
        start = time.monotonic()
        service.call("PUT", f"/simulations/{lab}/files?path=upload", STDIN.encode(), PATIENCE_SECONDS)
        return f"a classmate's upload of 4 MB took {time.monotonic() - start:.1f} s"


@case
def kubernetes_bodies_at_once(service: Replica) -> str:
    all_but_the_end = threading.Barrier(250, timeout=20)

    def body() -> Iterator[bytes]:
        yield BODY[:-1]
        with contextlib.suppress(threading.BrokenBarrierError):
            all_but_the_end.wait()
        yield BODY[-1:]

    with new_lab(service, "bodies") as lab:
        cluster = Cluster(service, lab)
        results = at_once(250, lambda _: cluster.call("POST", CONFIG_MAPS, body(), len(BODY)), 422, 429)
        return require(any(result.startswith("422") for result in results), tally(text[:3] for text in results))


@case
def bodies_whose_clients_go_at_once(service: Replica) -> str:
    def send_and_go(cluster: Cluster) -> None:
        with contextlib.suppress(OSError), cluster.connect("POST", CONFIG_MAPS, len(BODY)) as client:
            client.sendall(BODY)

    with new_lab(service, "gone") as lab:
        cluster = Cluster(service, lab)
        at_once(250, lambda _: send_and_go(cluster))
        return "250 of 3 MB were sent"


@case
def bodies_that_stop_halfway(service: Replica) -> str:
    with new_lab(service, "halfway") as lab:
        path = f"/simulations/{lab}/files?path=upload"
        with holding(connect(service, "PUT", path, len(STDIN)) for _ in range(300)) as clients:
            for client in clients:
                client.sendall(bytes(40_000))
            return f"beside 300, {upload_beside(service)}"


@case
def open_streams_with_large_input(service: Replica) -> str:
    request = {"command": "cat > /dev/null; sleep 1", "stdin": STDIN}
    with new_lab(service, "streams", clock={"mode": "paused"}) as lab:
        with holding(post_unread(service, f"/simulations/{lab}/exec/stream", request) for _ in range(60)) as clients:
            statuses = [client.recv(12).split()[1].decode() for client in clients]
            require(set(statuses) == {"200"}, tally(statuses))
            return f"beside 60 with 4 MB each, {upload_beside(service)}"
