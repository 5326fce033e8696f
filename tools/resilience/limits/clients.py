"""Clients for the Kubernetes port, and clients that stop halfway."""

import base64
import contextlib
import http.client
import json
import re
import socket
import ssl
from collections.abc import Iterable, Iterator

from ..replica import PATIENCE_SECONDS, Refused, Replica, Unanswered

CONFIG_MAPS = "/api/v1/namespaces/default/configmaps"


def connect(service: Replica, method: str, path: str, length: int = 0) -> socket.socket:
    """Sends a request's head, and reads nothing."""
    client = narrow_socket(service.port)
    kind = "application/octet-stream" if "imports" in path else "application/json"
    client.sendall(head(method, "/api/v1" + path, service.token, kind, length))
    return client


def post_unread(service: Replica, path: str, request: object) -> socket.socket:
    body = json.dumps(request).encode()
    client = connect(service, "POST", path, len(body))
    client.sendall(body)
    return client


@contextlib.contextmanager
def holding(clients: Iterable[socket.socket]) -> Iterator[list[socket.socket]]:
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(client) for client in clients]


class Cluster:
    """A lab's Kubernetes API."""

    def __init__(self, service: Replica, lab: str) -> None:
        kubeconfig = b"".join(service.lines("GET", f"/api/v1/simulations/{lab}/kubeconfig")).decode()
        fields = dict(re.findall(r"(token|certificate-authority-data): (\S+)", kubeconfig))
        self._port = service.port + 1
        self._token = fields["token"]
        self._tls = ssl.create_default_context(cadata=base64.b64decode(fields["certificate-authority-data"]).decode())

    def call(self, method: str, path: str, body: Iterable[bytes] = (), length: int = 0) -> bytes:
        connection = http.client.HTTPSConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS, context=self._tls)
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        headers["Content-Length"] = str(length)
        try:
            with contextlib.closing(connection):
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                answer = response.read()
        except (OSError, http.client.HTTPException) as broken:
            raise Unanswered(repr(broken)) from broken
        if response.status >= 400:
            raise Refused(f"{method} {path}", response.status, json.loads(answer)["message"])
        return answer

    def connect(self, method: str, path: str, length: int = 0) -> socket.socket:
        """Sends a request's head, and reads nothing."""
        client = self._tls.wrap_socket(narrow_socket(self._port), server_hostname="127.0.0.1")
        client.sendall(head(method, path, self._token, "application/json", length))
        return client


def narrow_socket(port: int) -> socket.socket:
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", port))
    return client


def head(method: str, path: str, token: str, kind: str, length: int) -> bytes:
    return (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: {kind}\r\nContent-Length: {length}\r\n\r\n"
    ).encode()
