"""Terminals' WebSockets, and people who type into them."""

import json
import selectors
import struct
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .load import allow_many_files
from .service import Service

TEXT, BINARY = 1, 2
FINAL = MASKED = 0x80
LENGTH_IN_TWO, LENGTH_IN_EIGHT = 126, 127
ANSWER_SECONDS = 60
PROMPT = b"$ "
COMMAND = "kubectl get pods\r"


class Terminal:
    """A tab at its prompt. Python has no WebSocket client of its own, and this much of one is enough."""

    def __init__(self, service: Service, lab: str) -> None:
        self.socket = service.open_terminal(lab)
        self._unparsed = b""
        self.shown = b""
        self._send(TEXT, json.dumps({"token": service.token, "columns": 120, "rows": 40}).encode())
        self.until(PROMPT)

    def type(self, keys: str) -> None:
        self.shown = b""
        self._send(BINARY, keys.encode())

    def until(self, ending: bytes) -> None:
        while not self.shown.endswith(ending):
            self.receive()

    def echo(self, key: str) -> None:
        self.type(key)
        self.until(key.encode())

    def run(self, line: str) -> None:
        self.type(line + "\r")
        self.until(PROMPT)

    def receive(self) -> None:
        """Waits for the socket, and adds the screen's bytes to `shown`."""
        if not (more := self.socket.recv(65536)):
            raise RuntimeError("a terminal was closed")
        self._unparsed += more
        while len(self._unparsed) > 1:
            length = self._unparsed[1]
            start = {LENGTH_IN_TWO: 4, LENGTH_IN_EIGHT: 10}.get(length, 2)
            end = start + (int.from_bytes(self._unparsed[2:start]) if length >= LENGTH_IN_TWO else length)
            if len(self._unparsed) < end:
                return
            if self._unparsed[0] == FINAL | BINARY:
                self.shown += self._unparsed[start:end]
            elif json.loads(self._unparsed[start:end])["type"] == "error":
                raise RuntimeError(f"a terminal was refused: {self._unparsed[start:end]!r}")
            self._unparsed = self._unparsed[end:]

    def _send(self, opcode: int, payload: bytes) -> None:
        """Its mask is all zeros."""
        long = len(payload) >= LENGTH_IN_TWO
        length = struct.pack("!BH", MASKED | LENGTH_IN_TWO, len(payload)) if long else bytes([MASKED | len(payload)])
        self.socket.sendall(bytes([FINAL | opcode]) + length + bytes(4) + payload)


@contextmanager
def open_terminals(service: Service, labs: Sequence[str]) -> Iterator[list[Terminal]]:
    allow_many_files()
    terminals = [Terminal(service, lab) for lab in labs]
    try:
        yield terminals
    finally:
        for terminal in terminals:
            terminal.socket.close()


def type_commands(terminals: Sequence[Terminal], rate: float, seconds: float) -> tuple[list[float], list[float]]:
    """Has the terminals take turns to type a key of a command, each from another place in it.

    Gives the milliseconds until each key's echo, and until the prompt after each Enter. Both count from when
    the key was due.
    """
    echoes: list[float] = []
    commands: list[float] = []
    places = {terminal: index % len(COMMAND) for index, terminal in enumerate(terminals)}
    for terminal, place in places.items():
        terminal.echo(" " + COMMAND[:place])
    idle = deque(terminals)
    waiting: dict[Terminal, tuple[str, float]] = {}
    with selectors.DefaultSelector() as selector:
        for terminal in terminals:
            selector.register(terminal.socket, selectors.EVENT_READ, terminal)
        start, sent = time.perf_counter(), 0
        while sent < rate * seconds or waiting:
            due = start + sent / rate
            has_key = sent < rate * seconds and bool(idle)
            if has_key and due <= time.perf_counter():
                terminal = idle.popleft()
                key = COMMAND[places[terminal] % len(COMMAND)]
                terminal.type(key)
                places[terminal] += 1
                waiting[terminal] = (key, due)
                sent += 1
            ready = selector.select(max(0, start + sent / rate - time.perf_counter()) if has_key else ANSWER_SECONDS)
            if not ready and not has_key:
                raise RuntimeError("a terminal did not answer")
            for event, _ in ready:
                terminal = event.data
                terminal.receive()
                key, since = waiting.get(terminal, ("", 0))
                if key and terminal.shown.endswith(PROMPT if key == "\r" else key.encode()):
                    (commands if key == "\r" else echoes).append((time.perf_counter() - since) * 1000)
                    del waiting[terminal]
                    idle.append(terminal)
    for terminal in terminals:
        terminal.type("\003")
        terminal.until(PROMPT)
    return echoes, commands
