"""The official Python client's exec, logs, copies and port-forward. Its argument is a lab's kubeconfig."""

import io
import random
import sys
import tarfile
from typing import Any

from kubernetes import client, config, stream, watch  # type: ignore[import-not-found]

PATIENCE_SECONDS = 60

config.load_kube_config(sys.argv[1])


def start(pod: str, *command: str, stdin: bool = False) -> Any:
    return stream.stream(
        client.CoreV1Api().connect_get_namespaced_pod_exec,
        pod,
        "default",
        command=list(command),
        stdin=stdin,
        stdout=True,
        stderr=True,
        binary=True,
        _preload_content=False,
    )


def finish(process: Any) -> tuple[bytes, bytes, int]:
    process.run_forever(timeout=PATIENCE_SECONDS)
    return process.read_stdout() or b"", process.read_stderr() or b"", process.returncode


def check_exec() -> None:
    process = start("box", "sh", "-c", "read line; echo got $line; echo oops >&2; exit 3", stdin=True)
    process.write_stdin("this\n")
    assert finish(process) == (b"got this\n", b"oops\n", 3)


def check_logs() -> None:
    api = client.CoreV1Api()
    assert api.read_namespaced_pod_log("for-python", "default") == "first\n"
    followed = watch.Watch().stream(api.read_namespaced_pod_log, name="for-python", namespace="default")
    assert next(followed) == "first"
    assert finish(start("for-python", "touch", "/tmp/go"))[2] == 0
    assert next(followed) == "second"


def check_copies() -> None:
    """Its protocol cannot end the input, so this rests on GNU tar's ending with the archive."""
    content = random.Random(1).randbytes(300_000)
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as writer:
        member = tarfile.TarInfo("python/größe.bin")
        member.size = len(content)
        writer.addfile(member, io.BytesIO(content))
    upload = start("web", "tar", "xf", "-", "-C", "/tmp", stdin=True)
    upload.write_stdin(archive.getvalue())
    assert finish(upload) == (b"", b"", 0)

    download, _, code = finish(start("web", "tar", "czf", "-", "-C", "/tmp", "python"))
    with tarfile.open(fileobj=io.BytesIO(download), mode="r|gz") as reader:
        files = {each.name: file.read() for each in reader if (file := reader.extractfile(each))}
    assert (files, code) == ({"python/größe.bin": content}, 0)


def check_port_forward() -> None:
    forward = stream.portforward(
        client.CoreV1Api().connect_get_namespaced_pod_portforward, "web", "default", ports="80,81"
    )
    page, closed = forward.socket(80), forward.socket(81)
    for each in page, closed:
        each.settimeout(PATIENCE_SECONDS)
    assert closed.recv(1) == b""
    assert "127.0.0.1:81: connect: connection refused" in forward.error(81)
    page.sendall(b"GET / HTTP/1.1\r\nHost: web\r\n\r\n")
    answer = b""
    while not answer.endswith(b"</html>\n"):
        more = page.recv(4096)
        assert more, answer
        answer += more
    assert b"Welcome to nginx!" in answer
    forward.close()


check_exec()
check_logs()
check_copies()
check_port_forward()
