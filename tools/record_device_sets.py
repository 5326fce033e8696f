#!/usr/bin/env python3
"""Record what a real scheduler allocates for seeded random sets of slices and claims.

Each set has a driver of its own, so all of them share one cluster. A set's Pods arrive in rounds,
and each meets the allocations of the rounds before it. DeviceAgreementTest replays the result.

The sets keep clear of two faults of 1.34.3. With DRAConsumableCapacity, its scheduler checks a
request's nth device against the slice's nth, and crashes if there is none. So a set that shares
has one device in each slice and in each request, and only a set with one slice asks for "All".
It also takes a pool for incomplete where a node reaches only some of its slices, which would fail
every set's "All", so a pool with nodes for each device has one slice.

kubectl must point at a throwaway Kubernetes 1.34 cluster that has the nodes node-1 to node-3 and
the gates DRAConsumableCapacity and DRAPartitionableDevices. The script raises the
nodes' Pod limit, and leaves its objects behind.
"""

import argparse
import gzip
import json
import pathlib
import random
import subprocess
import time
from typing import Any

Object = dict[str, Any]

API_VERSION = "resource.k8s.io/v1"
NODES = ["node-1", "node-2", "node-3"]
ROUNDS = 3
WAIT_SECONDS = 600
POLICIES: list[Object] = [
    {"default": "2Gi"},
    {"default": "2Gi", "validValues": ["2Gi", "4Gi", "8Gi"]},
    {"default": "1Gi", "validRange": {"min": "1Gi", "step": "2Gi", "max": "7Gi"}},
    {"default": "3Gi", "validRange": {"min": "3Gi"}},
]


class DeviceSet:
    """One driver's class and slices, and a list of claims for each round's Pod."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"set-{seed}"
        self.driver = f"{self.name}.example.com"
        self.shares = self.chance(0.4)
        self.device_class = self.new(
            "DeviceClass", self.name, {"selectors": [selector(f'device.driver == "{self.driver}"')]}
        )
        self.slices = [piece for pool in range(self.random.choice([1, 1, 2, 3])) for piece in self.pool(pool)]
        self.rounds = [
            [self.claim(f"{self.name}-{turn}-{index}") for index in range(self.random.choice([1, 1, 1, 2]))]
            for turn in range(ROUNDS)
        ]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    @staticmethod
    def new(kind: str, name: str, spec: Object) -> Object:
        return {"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec}

    def placement(self) -> Object:
        named = {"key": "kubernetes.io/hostname", "operator": "In", "values": self.random.sample(NODES, 2)}
        choices: list[Object] = [
            {"nodeName": self.random.choice(NODES[:2])},
            {"allNodes": True},
            {"nodeSelector": {"nodeSelectorTerms": [{"matchExpressions": [named]}]}},
        ]
        return self.random.choices(choices, [5, 1, 1])[0]

    def pool(self, index: int) -> list[Object]:
        placement = {"perDeviceNodeSelection": True} if self.chance(0.15) else self.placement()
        current = self.random.choice([1, 2, 3] if self.shares else [1, 1, 2])
        stale = self.chance(0.15)
        if "perDeviceNodeSelection" in placement:
            current, stale = 1, False
        generations = [2] * current + ([1] if stale else [])
        slices = []
        for piece, generation in enumerate(generations):
            pool = {"name": f"pool-{index}", "generation": generation, "resourceSliceCount": current}
            spec = {"driver": self.driver, "pool": pool, **placement}
            if not self.shares and self.chance(0.3):
                slots = {"slots": {"value": str(self.random.randint(3, 9))}}
                spec["sharedCounters"] = [{"name": "card", "counters": slots}]
            count = 1 if self.shares else self.random.randint(3, 7)
            spec["devices"] = [self.device(f"device-{piece}-{n}", spec) for n in range(count)]
            slices.append(self.new("ResourceSlice", f"{self.name}-{index}-{piece}", spec))
        return slices

    def device(self, name: str, slice_spec: Object) -> Object:
        attributes: Object = {
            "model": {"string": self.random.choice(["small", "large"])},
            "fast": {"bool": self.chance(0.5)},
            "firmware": {"version": self.random.choice(["1.2.0", "1.10.0", "2.0.0-rc.1"])},
        }
        if self.chance(0.9):
            attributes[self.random.choice(["numa", f"{self.driver}/numa"])] = {"int": self.random.randint(0, 2)}
        memory: Object = {"value": self.random.choice(["8Gi", "16Gi"])}
        device: Object = {"name": name, "attributes": attributes, "capacity": {"memory": memory}}
        if "sharedCounters" in slice_spec:
            slots = {"slots": {"value": str(self.random.randint(1, 3))}}
            device["consumesCounters"] = [{"counterSet": "card", "counters": slots}]
        elif self.shares and self.chance(0.85):
            device["allowMultipleAllocations"] = True
            if self.chance(0.7):
                memory["requestPolicy"] = self.random.choice(POLICIES)
        if "perDeviceNodeSelection" in slice_spec:
            device.update(self.placement())
        return device

    def expression(self) -> str:
        attributes = f'device.attributes["{self.driver}"]'
        return self.random.choice(
            [
                f'{attributes}.model == "large"',
                f"{attributes}.fast",
                f'{attributes}.firmware.isGreaterThan(semver("1.9.0"))',
                f"has({attributes}.numa) && {attributes}.numa < 2",
                f'device.capacity["{self.driver}"].memory.compareTo(quantity("10Gi")) > 0',
                'device.attributes["other.example.com"].?model.orValue("none") == "none"',
            ]
        )

    def alternative(self) -> Object:
        wanted: Object = {"deviceClassName": self.name}
        if self.shares:
            wanted["count"] = 1
        elif len(self.slices) == 1 and self.chance(0.3):
            wanted["allocationMode"] = "All"
        else:
            wanted["count"] = self.random.choice([1, 1, 1, 2, 2, 3])
        if self.chance(0.45):
            wanted["selectors"] = [selector(self.expression())]
        if self.shares and self.chance(0.8):
            wanted["capacity"] = {"requests": {"memory": f"{self.random.choice([1, 2, 3, 4, 6, 9])}Gi"}}
        return wanted

    def claim(self, name: str) -> Object:
        requests: list[Object] = []
        references = []
        for index in range(self.random.choice([1, 1, 2])):
            request: Object = {"name": f"request-{index}"}
            references.append(request["name"])
            if self.chance(0.25):
                request["firstAvailable"] = [{"name": f"option-{n}", **self.alternative()} for n in range(2)]
                references.append(f"request-{index}/option-0")
            else:
                request["exactly"] = self.alternative() | ({"adminAccess": True} if self.chance(0.08) else {})
            requests.append(request)
        devices: Object = {"requests": requests}
        if self.chance(0.4):
            rule = self.random.choice(["matchAttribute", "matchAttribute", "distinctAttribute"])
            constraint: Object = {rule: f"{self.driver}/{self.random.choice(['numa', 'model', 'fast', 'firmware'])}"}
            if self.chance(0.3):
                constraint["requests"] = [self.random.choice(references)]
            devices["constraints"] = [constraint]
        return self.new("ResourceClaim", name, {"devices": devices})

    def pod(self, turn: int) -> Object:
        names = [claim["metadata"]["name"] for claim in self.rounds[turn]]
        spec = {
            "containers": [{"name": "app", "image": "nginx:1.27"}],
            "resourceClaims": [{"name": name, "resourceClaimName": name} for name in names],
        }
        return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"{self.name}-{turn}"}, "spec": spec}


def selector(expression: str) -> Object:
    return {"cel": {"expression": expression}}


def kubectl(*arguments: str, text: str = "") -> str:
    return subprocess.run(["kubectl", *arguments], input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def create(objects: list[Object]) -> None:
    kubectl(
        "create", "--validate=false", "-f", "-", text=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    )


def listed(resource: str) -> list[Object]:
    items: list[Object] = json.loads(kubectl("get", resource, "-o", "json"))["items"]
    return items


def await_verdicts() -> None:
    """Waits until the scheduler has bound or refused every Pod."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not all(pod["status"].get("conditions") for pod in listed("pods")):
        if time.monotonic() > deadline:
            raise SystemExit(f"some Pods had no verdict after {WAIT_SECONDS} s")
        time.sleep(3)


def play(sets: list[DeviceSet]) -> dict[str, Object]:
    """Returns each claim's status by its name, as it was at the end of its round."""
    kubectl("label", "namespace", "default", "resource.kubernetes.io/admin-access=true", "--overwrite")
    room = {"pods": str(len(sets) * ROUNDS)}
    for node in NODES:
        patch = json.dumps({"status": {"capacity": room, "allocatable": room}})
        kubectl("patch", "node", node, "--subresource=status", "-p", patch)
    create([item for each in sets for item in [each.device_class, *each.slices]])
    statuses: dict[str, Object] = {}
    for turn in range(ROUNDS):
        create([claim for each in sets for claim in each.rounds[turn]])
        create([each.pod(turn) for each in sets])
        await_verdicts()
        for claim in listed("resourceclaims"):
            statuses.setdefault(claim["metadata"]["name"], claim["status"])
        # A Pod that was refused must not be tried again in a later round.
        kubectl("delete", "pods", "--field-selector=spec.nodeName=", "--wait=false")
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=pathlib.Path, help="one JSON line for each set, in gzip")
    parser.add_argument("--sets", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    sets = [DeviceSet(arguments.first_seed + index) for index in range(arguments.sets)]
    statuses = play(sets)
    lines = []
    for each in sets:
        rounds = [
            {
                "pod": each.pod(turn),
                "claims": [claim | {"status": statuses[claim["metadata"]["name"]]} for claim in claims],
            }
            for turn, claims in enumerate(each.rounds)
        ]
        lines.append(
            json.dumps({"name": each.name, "class": each.device_class, "slices": each.slices, "rounds": rounds})
        )
    arguments.output.write_bytes(gzip.compress(("\n".join(lines) + "\n").encode(), mtime=0))
    allocated = sum("allocation" in status for status in statuses.values())
    print(f"{len(sets)} sets: {allocated} of {len(statuses)} claims were allocated")


if __name__ == "__main__":
    main()
