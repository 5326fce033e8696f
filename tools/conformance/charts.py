"""The engine's built-in chart repository, for the real helm: packaged by it, and served at its URL through a proxy."""

import functools
import http.server
import shutil
import ssl
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HOST = "charts.kubesim.example"
SOURCES = (
    Path(__file__).resolve().parents[2]
    / "sim-engine/src/main/resources/dev/kubesim/engine/program/helm/repository/built-in"
)


def package(helm: Path, work: Path) -> Path:
    """Lays each version over its chart's shared files, as BuiltInCharts does, and gives the folder to serve."""
    served = work / "served"
    env = {"HOME": str(work), "TZ": "UTC"}
    folders = dict.fromkeys(tuple(line.split("/")[:2]) for line in (SOURCES / "index.txt").read_text().splitlines())
    for chart, version in (folder for folder in folders if folder[1] != "shared"):
        folder = work / chart / version
        for layer in ("shared", version):
            shutil.copytree(SOURCES / chart / layer, folder, dirs_exist_ok=True)
        (folder / "charts").mkdir()
        listed = subprocess.check_output([helm, "dependency", "list", folder], text=True, env=env)
        for name, wanted, *_ in (line.split() for line in listed.splitlines() if HOST in line):
            shutil.copy(served / f"{name}-{wanted}.tgz", folder / "charts")
        subprocess.run([helm, "package", folder, "-d", served], check=True, stdout=subprocess.DEVNULL, env=env)
    subprocess.run([helm, "repo", "index", served, "--url", f"https://{HOST}"], check=True, env=env)
    return served


@contextmanager
def repository(tools: Path) -> Iterator[dict[str, str]]:
    """Gives the variables with which helm finds the repository, and no other host but loopback."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        certificate, key = work / "tls.crt", work / "tls.key"
        request = f"req -x509 -newkey ed25519 -nodes -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}".split()
        subprocess.run(["openssl", *request, "-out", certificate, "-keyout", key], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_CONNECT(self) -> None:
                if self.path != f"{HOST}:443":
                    self.send_error(502)
                    return
                self.send_response(200)
                self.end_headers()
                with tls.wrap_socket(self.connection, server_side=True) as inner:
                    Handler(inner, self.client_address, self.server, directory=self.directory)

            def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
                super().send_error(code)  # with the usual reason, which helm prints

            def log_message(self, format: str, *args: object) -> None:
                pass

        handler = functools.partial(Handler, directory=str(package(tools / "helm", work)))
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            proxy = f"http://127.0.0.1:{server.server_port}"
            try:
                yield {"HTTPS_PROXY": proxy, "HTTP_PROXY": proxy, "SSL_CERT_FILE": str(certificate)}
            finally:
                server.shutdown()
