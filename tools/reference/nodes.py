"""Stand-in kubelets for the reference cluster: nodes.py SERVER TOKEN COUNT.

Registers node-1 ... node-COUNT, renews their Leases, confirms deletions and provisions volumes
for the default StorageClass. A bound Pod is reported as running. If it does not restart and has no
"sleep" in its command, it has succeeded, or failed where the command has "exit 1". An image tag
"no-such-tag" never pulls. This is no oracle for kubelet behaviour.
"""

import datetime
import http.client
import itertools
import json
import ssl
import sys
import threading
import time
import urllib.parse
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

SERVER, TOKEN, COUNT = urllib.parse.urlparse(sys.argv[1]), sys.argv[2], int(sys.argv[3])
NODES = [f"node-{n}" for n in range(1, COUNT + 1)]
CAPACITY = {"cpu": "4", "memory": "8Gi", "ephemeral-storage": "100Gi", "pods": "110"}
LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"
MERGE = "application/merge-patch+json"
local = threading.local()
addresses = itertools.count(2)


def connect() -> http.client.HTTPSConnection:
    return http.client.HTTPSConnection(SERVER.netloc, context=ssl._create_unverified_context())


def call(method: str, path: str, body: Json, content_type: str = "application/json") -> None:
    if not hasattr(local, "connection"):
        local.connection = connect()
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": content_type}
    try:
        local.connection.request(method, path, json.dumps(body), headers)
        local.connection.getresponse().read()
    except (OSError, http.client.HTTPException):  # the server closed an idle connection
        del local.connection
        time.sleep(0.1)
        call(method, path, body, content_type)


def now(pattern: str = "%Y-%m-%dT%H:%M:%SZ") -> str:
    return datetime.datetime.now(datetime.timezone.utc).strftime(pattern)


def register(name: str) -> None:
    index = NODES.index(name) + 1
    labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
    labels |= {"beta.kubernetes.io/os": "linux", "beta.kubernetes.io/arch": "amd64"}
    ready = {
        "type": "Ready",
        "status": "True",
        "reason": "KubeletReady",
        "lastHeartbeatTime": now(),
        "lastTransitionTime": now(),
    }
    call(
        "POST",
        "/api/v1/nodes",
        {
            "metadata": {"name": name, "labels": labels},
            "status": {
                "capacity": CAPACITY,
                "allocatable": CAPACITY,
                "conditions": [ready],
                "addresses": [{"type": "InternalIP", "address": f"192.168.0.{10 + index}"}],
                "nodeInfo": {"kubeletVersion": "v1.34.3"},
            },
        },
    )
    call("POST", LEASES, {"metadata": {"name": name}, "spec": {"holderIdentity": name, "leaseDurationSeconds": 40}})


def renew_leases() -> None:
    while True:
        for name in NODES:
            call("PATCH", f"{LEASES}/{name}", {"spec": {"renewTime": now("%Y-%m-%dT%H:%M:%S.%fZ")}}, MERGE)
        time.sleep(10)


def container_status(container: Json, phase: str) -> Json:
    code = int(phase == "Failed")
    state = {"Running": {"running": {"startedAt": now()}}, "Pending": {"waiting": {"reason": "ImagePullBackOff"}}}.get(
        phase,
        {
            "terminated": {
                "exitCode": code,
                "reason": "Error" if code else "Completed",
                "startedAt": now(),
                "finishedAt": now(),
            }
        },
    )
    return {
        "name": container["name"],
        "image": container["image"],
        "imageID": "",
        "restartCount": 0,
        "ready": phase == "Running",
        "started": phase == "Running",
        "state": state,
    }


def phase_of(spec: Json) -> str:
    containers = json.dumps(spec["containers"])
    if ":no-such-tag" in containers:
        return "Pending"
    if spec["restartPolicy"] == "Always" or "sleep" in containers:
        return "Running"
    return "Failed" if "exit 1" in containers else "Succeeded"


def sync_pod(pod: Json) -> None:
    meta, spec = pod["metadata"], pod["spec"]
    path = f"/api/v1/namespaces/{meta['namespace']}/pods/{meta['name']}"
    if spec.get("nodeName") not in NODES:
        return
    if "deletionTimestamp" in meta:
        call("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": meta["uid"]}})
    elif "podIP" not in pod["status"]:
        phase, address = phase_of(spec), next(addresses)
        ip = f"10.244.{address // 250}.{address % 250 + 1}"
        ready = phase == "Running"
        conditions = [
            {"type": kind, "status": str(holds), "lastTransitionTime": now()}
            for kind, holds in [
                ("Initialized", True),
                ("Ready", ready),
                ("ContainersReady", ready),
                ("PodScheduled", True),
            ]
        ]
        call(
            "PATCH",
            path + "/status",
            {
                "status": {
                    "phase": phase,
                    "conditions": conditions,
                    "startTime": now(),
                    "podIP": ip,
                    "podIPs": [{"ip": ip}],
                    "initContainerStatuses": [
                        container_status(c, "Running" if "restartPolicy" in c else "Succeeded")
                        for c in spec.get("initContainers", [])
                    ],
                    "containerStatuses": [container_status(c, phase) for c in spec["containers"]],
                }
            },
            MERGE,
        )


def sync_claim(claim: Json) -> None:
    meta, spec = claim["metadata"], claim["spec"]
    if spec.get("storageClassName") == "standard" and "volumeName" not in spec:
        call(
            "POST",
            "/api/v1/persistentvolumes",
            {
                "metadata": {"name": f"pvc-{meta['uid']}"},
                "spec": {
                    "capacity": spec["resources"]["requests"],
                    "accessModes": spec["accessModes"],
                    "storageClassName": "standard",
                    "hostPath": {"path": f"/volumes/{meta['uid']}"},
                    "claimRef": {key: meta[key] for key in ("namespace", "name", "uid")},
                },
            },
        )


def follow(resource: str, sync: Callable[[Json], None]) -> None:
    while True:
        watch = connect()
        watch.request(
            "GET", f"/api/v1/{resource}?watch=true&resourceVersion=0", headers={"Authorization": f"Bearer {TOKEN}"}
        )
        for line in watch.getresponse():
            event = json.loads(line)
            if event["type"] in ("ADDED", "MODIFIED"):
                sync(event["object"])


call(
    "POST",
    "/apis/storage.k8s.io/v1/storageclasses",
    {
        "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
        "provisioner": "kubesim.dev/local",
    },
)
for node in NODES:
    register(node)
threading.Thread(target=renew_leases, daemon=True).start()
threading.Thread(target=follow, args=("persistentvolumeclaims", sync_claim), daemon=True).start()
follow("pods", sync_pod)
