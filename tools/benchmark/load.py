"""Many users at once: open streams, and commands at a steady rate."""

import resource
import selectors
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from .service import Service

CLIENTS = 32


def latencies(
    service: Service, labs: Sequence[str], script: str, rate: float, go_on: Callable[[int], bool]
) -> list[float]:
    """Each latency counts from when the command was due, so a service that stalls cannot slow its own load down."""

    def send(lab: str, due: float) -> float:
        service.run(lab, script)
        return (time.perf_counter() - due) * 1000

    with ThreadPoolExecutor(CLIENTS) as clients:
        start = time.perf_counter()
        answers = [clients.submit(send, labs[0], start)]
        while go_on(len(answers)):
            due = start + len(answers) / rate
            time.sleep(max(0, due - time.perf_counter()))
            answers.append(clients.submit(send, labs[len(answers) % len(labs)], due))
        return [answer.result() for answer in answers]


def allow_many_files() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


@contextmanager
def open_streams(service: Service, labs: Sequence[str]) -> Iterator[None]:
    """Keeps an event stream of each lab open and read. It fails if the service closes one."""
    allow_many_files()
    streams = [service.open_stream(lab) for lab in labs]
    done = threading.Event()

    def read() -> None:
        with selectors.DefaultSelector() as selector:
            for index, stream in enumerate(streams):
                selector.register(stream, selectors.EVENT_READ, index)
            while not done.is_set():
                for key, _ in selector.select(0.1):
                    if not streams[key.data].recv(65536):
                        raise RuntimeError(f"the stream of {labs[key.data]} was closed")

    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(read)
        try:
            yield
        finally:
            done.set()
            reading.result()
            for stream in streams:
                stream.close()
