#!/usr/bin/env python3
"""Writes the default roles and bindings of the cluster in $KUBECONFIG to the engine's resource.

Run it against a fresh cluster of the Kubernetes version that KubeSim models.
"""

import json
import subprocess
from pathlib import Path
from typing import Any

TARGET = (
    Path(__file__).resolve().parent.parent
    / "sim-engine/src/main/resources/dev/kubesim/engine/apiserver/rbac/default-roles.json"
)
KINDS = "clusterroles,clusterrolebindings,roles,rolebindings"
LABEL = "kubernetes.io/bootstrapping=rbac-defaults"
KEPT_METADATA = ("name", "namespace", "labels", "annotations")


def without_server_metadata(item: dict[str, Any]) -> dict[str, Any]:
    metadata = {key: value for key, value in item["metadata"].items() if key in KEPT_METADATA}
    return {key: value for key, value in item.items() if value is not None} | {"metadata": metadata}


def main() -> None:
    command = ["kubectl", "get", KINDS, "--all-namespaces", "--selector", LABEL, "--output", "json"]
    items = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["items"]
    lines = [json.dumps(without_server_metadata(item), sort_keys=True, separators=(",", ":")) for item in items]
    TARGET.parent.mkdir(parents=True, exist_ok=True)
    TARGET.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
    print(f"wrote {len(items)} objects to {TARGET}")


if __name__ == "__main__":
    main()
