"""Runs Kubernetes' own Python and JavaScript clients against the Kubernetes port."""

import json
import shutil
import urllib.request
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
NODE_CLIENT = "@kubernetes/client-node@2.0.2"
PODS = """
set -e
kubectl run web --image=nginx:1.27
kubectl run box --image=busybox:1.37 -- sleep 1d
for name in for-python for-node; do
  kubectl run $name --image=busybox:1.37 --restart=Never -- \\
    sh -c 'echo first; until [ -e /tmp/go ]; do sleep 1; done; echo second'
done
kubectl wait --for=condition=Ready pods --all --timeout=5m
"""


def make_lab(api: str, token: str, folder: Path) -> Path:
    """Gives its kubeconfig. Its clock runs, since on demand a followed log would draw it on without end."""

    def call(path: str, body: object = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(urllib.request.Request(api + path, data, headers)) as answer:
            return bytes(answer.read())

    call("/simulations", {"name": "streams", "clock": {"mode": "running", "speed": 20}})
    result = json.loads(call("/simulations/streams/exec", {"command": PODS}))
    assert result["exitCode"] == 0, result
    kubeconfig = folder / "kubeconfig"
    kubeconfig.write_bytes(call("/simulations/streams/kubeconfig"))
    return kubeconfig


def node_installation(folder: Path) -> list[str | Path]:
    """The command that puts the client beside a copy of the script."""
    folder.mkdir(exist_ok=True)
    shutil.copy(SOURCES / "with-node.mjs", folder)
    return ["npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts", NODE_CLIENT]
