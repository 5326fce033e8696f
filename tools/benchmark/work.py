"""What users do in the rows."""

import json

from .figures import milliseconds
from .service import Service

GET_PODS = "kubectl get pods"
GET_NODES = "kubectl get nodes"
ROLLED_OUT = "kubectl rollout status deployment/web"


def deploy(pods: int) -> str:
    """A script that brings up Pods with a readiness and a liveness probe."""
    probe = {"httpGet": {"port": 80}}
    container = {"name": "nginx", "image": "nginx:1.27", "readinessProbe": probe, "livenessProbe": probe}
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    spec = {"replicas": pods, "selector": {"matchLabels": labels}, "template": template}
    manifest = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec}
    return f"echo '{json.dumps(manifest)}' | kubectl apply -f - && {ROLLED_OUT}"


def bring_up(pods: int) -> str:
    return f"kubectl create deployment web --image=nginx:1.27 --replicas={pods} && {ROLLED_OUT}"


def up_and_roll(pods: int) -> str:
    return f"{bring_up(pods)} && kubectl set image deployment/web nginx=nginx:1.28 && {ROLLED_OUT}"


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}-{index}" for index in range(count)]


def create_lab(service: Service, name: str) -> None:
    """The typical lab: 3 nodes and 20 Pods."""
    service.create(name)
    service.run(name, deploy(20))


def create_and_ask(service: Service, name: str) -> None:
    service.create(name)
    service.run(name, GET_NODES)


def roll(service: Service, nodes: int, pods: int) -> float:
    service.create("roll", nodes)
    elapsed = milliseconds(service.run, "roll", up_and_roll(pods))
    service.delete("roll")
    return elapsed
