"""A real control plane with stand-in nodes, driven by the real kubectl."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .figures import resident_mib

# The comparison is with the reference at its best.
UNTHROTTLED = "--kube-api-qps=5000 --kube-api-burst=5000"
STALL_SECONDS = 150


@dataclass(frozen=True)
class Reference:
    kubeconfig: Path

    def run(self, script: str) -> None:
        environment = os.environ | {"KUBECONFIG": str(self.kubeconfig)}
        with subprocess.Popen(
            ["sh", "-c", script], env=environment, stdout=subprocess.PIPE, start_new_session=True
        ) as shell:
            try:
                shell.communicate(timeout=STALL_SECONDS)
            finally:
                if shell.returncode is None:
                    os.killpg(shell.pid, signal.SIGKILL)
        if shell.returncode != 0:
            raise RuntimeError(f"the reference failed: {script}")

    def resident_mib(self) -> float:
        """Of etcd and the three Kubernetes servers, whose ids the script keeps beside the kubeconfig."""
        servers = ["etcd", "apiserver", "controllers", "scheduler"]
        return sum(resident_mib(int((self.kubeconfig.parent / f"{name}.pid").read_text())) for name in servers)


@contextmanager
def start_reference(script: Path, port: int, nodes: int) -> Iterator[Reference]:
    environment = os.environ | {
        "REFERENCE_PORT": str(port),
        "REFERENCE_NODES": str(nodes),
        "REFERENCE_CLIENT_FLAGS": UNTHROTTLED,
    }
    try:
        printed = subprocess.run([script, "up"], env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
        yield Reference(Path(printed.splitlines()[-1]))
    finally:
        subprocess.run([script, "down"], env=environment, check=True)
