"""A small client for the API server that a kubeconfig names."""

import base64
import http.client
import json
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

Json = dict[str, Any]

TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Answer:
    code: int
    body: Json
    warnings: list[str]

    @property
    def accepted(self) -> bool:
        return self.code < http.HTTPStatus.MULTIPLE_CHOICES


@dataclass(frozen=True)
class Collection:
    """Where the objects of one kind are posted."""

    path: str
    namespaced: bool

    def member(self, name: str) -> str:
        return f"{self.path}/{quote(name, safe='')}"


class Server:
    """Authenticates with the kubeconfig's bearer token."""

    def __init__(self, kubeconfig: Path) -> None:
        command = ["kubectl", "--kubeconfig", str(kubeconfig), "config", "view", "--flatten", "--minify", "-o", "json"]
        config = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        self._connection = connect(config["clusters"][0]["cluster"])
        self._headers = {
            "Authorization": "Bearer " + config["users"][0]["user"]["token"],
            "Content-Type": "application/json",
            "Accept": "application/json",
        }
        self._discovered: dict[str, list[Json]] = {}

    def send(self, method: str, path: str, body: Json | None = None) -> Answer:
        self._connection.request(method, path, None if body is None else json.dumps(body).encode(), self._headers)
        try:
            response = self._connection.getresponse()
        except http.client.RemoteDisconnected:
            # Kubernetes hangs up when a manifest makes its handler panic.
            return Answer(http.HTTPStatus.INTERNAL_SERVER_ERROR, {"message": "the server hung up"}, [])
        text = response.read().decode()
        warnings = [json.loads(header.split(" ", 2)[2]) for header in response.headers.get_all("Warning") or []]
        return Answer(response.status, json.loads(text) if text.startswith("{") else {"message": text}, warnings)

    def collection(self, manifest: Json, namespace: str) -> Collection | None:
        """None for a kind that this server does not serve."""
        api_version = str(manifest.get("apiVersion"))
        prefix = ("/apis/" if "/" in api_version else "/api/") + quote(api_version)
        if prefix not in self._discovered:
            self._discovered[prefix] = self.send("GET", prefix).body.get("resources", [])
        for resource in self._discovered[prefix]:
            if resource["kind"] == manifest.get("kind") and "/" not in resource["name"]:
                scope = f"/namespaces/{namespace}" if resource["namespaced"] else ""
                return Collection(f"{prefix}{scope}/{resource['name']}", resource["namespaced"])
        return None


def connect(cluster: Json) -> http.client.HTTPConnection:
    address = urlsplit(cluster["server"])
    if address.scheme == "http":
        return http.client.HTTPConnection(address.netloc, timeout=TIMEOUT_SECONDS)
    authority = cluster.get("certificate-authority-data")
    context = ssl.create_default_context(cadata=base64.b64decode(authority).decode() if authority else None)
    if cluster.get("insecure-skip-tls-verify"):
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    return http.client.HTTPSConnection(address.netloc, timeout=TIMEOUT_SECONDS, context=context)
