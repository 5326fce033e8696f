#!/usr/bin/env python3
"""Record what a real scheduler allocates for seeded random sets of slices and claims.

Each set has a driver of its own, so all of them share one cluster. A set's Pods arrive in rounds,
and each meets the allocations of the rounds before it. DeviceAgreementTest replays the result.

kubectl must point at a throwaway Kubernetes 1.34 cluster that has the nodes node-1 to node-3 and
the gates of the family of sets. The script raises the nodes' Pod limit, and leaves its objects behind.

  basic      DRAPartitionableDevices, DRAConsumableCapacity
  wide       those, DRADeviceBindingConditions and DRAResourceClaimDeviceStatus
  exclusive  DRAPartitionableDevices

The sets keep clear of two faults of 1.34.3. With DRAConsumableCapacity, its scheduler checks a
request's nth device against the slice's nth, and crashes if there is none. So no request there takes
more devices than a slice has. It also takes a pool for incomplete where a node reaches only some of
its slices, which would fail every set's "All", so a pool with nodes for each device has one slice.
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
UNBOUND_PODS = ("pods", "--field-selector=spec.nodeName=")
ROUNDS = 3
RETRIES = 10
WAIT_SECONDS = 600
POLICIES: list[Object] = [
    {"default": "2Gi"},
    {"default": "2Gi", "validValues": ["2Gi", "4Gi", "8Gi"]},
    {"default": "1Gi", "validRange": {"min": "1Gi", "step": "2Gi", "max": "7Gi"}},
    {"default": "3Gi", "validRange": {"min": "3Gi"}},
]


class DeviceSet:
    """One driver's class and slices, and a list of claims for each round's Pod."""

    sharing_sets = 0.4
    pool_counts = (1, 1, 2, 3)
    rules: tuple[str, ...] = ("matchAttribute", "matchAttribute", "distinctAttribute")

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"set-{seed}"
        self.driver = f"{self.name}.example.com"
        self.shares = self.chance(self.sharing_sets)
        self.device_class = self.new(
            "DeviceClass", self.name, {"selectors": [selector(f'device.driver == "{self.driver}"')]}
        )
        self.slices = [piece for pool in range(self.random.choice(self.pool_counts)) for piece in self.pool(pool)]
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
            spec["devices"] = [self.device(f"device-{piece}-{n}", spec) for n in range(self.slice_size())]
            slices.append(self.new("ResourceSlice", f"{self.name}-{index}-{piece}", spec))
        return slices

    def slice_size(self) -> int:
        return 1 if self.shares else self.random.randint(3, 7)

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

    def amount(self) -> Object:
        if self.shares:
            return {"count": 1}
        if len(self.slices) == 1 and self.chance(0.3):
            return {"allocationMode": "All"}
        return {"count": self.random.choice([1, 1, 1, 2, 2, 3])}

    def alternative(self) -> Object:
        wanted: Object = {"deviceClassName": self.name, **self.amount()}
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
            devices["constraints"] = self.constraints(references)
        return self.new("ResourceClaim", name, {"devices": devices})

    def constraints(self, references: list[str]) -> list[Object]:
        rule = self.random.choice(self.rules)
        constraint: Object = {rule: f"{self.driver}/{self.random.choice(['numa', 'model', 'fast', 'firmware'])}"}
        if self.chance(0.3):
            constraint["requests"] = [self.random.choice(references)]
        return [constraint]

    def pod(self, turn: int) -> Object:
        names = [claim["metadata"]["name"] for claim in self.rounds[turn]]
        spec = {
            "containers": [{"name": "app", "image": "nginx:1.27"}],
            # On a busy machine a node can miss its heartbeats and be tainted for a moment.
            "tolerations": [{"operator": "Exists"}],
            "resourceClaims": [{"name": name, "resourceClaimName": name} for name in names],
        }
        return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"{self.name}-{turn}"}, "spec": spec}


class ConfiguredSet(DeviceSet):
    """Adds second constraints, configuration, more administrative access and selectors that can fail."""

    def expression(self) -> str:
        return f'device.attributes["{self.driver}"].numa != 1' if self.chance(0.05) else super().expression()

    def constraints(self, references: list[str]) -> list[Object]:
        first = super().constraints(references)
        return first + super().constraints(references) if self.chance(0.3) else first

    def claim(self, name: str) -> Object:
        claim = super().claim(name)
        devices = claim["spec"]["devices"]
        request = self.random.choice(devices["requests"])
        if "exactly" in request and self.chance(0.1):
            request["exactly"]["adminAccess"] = True
        if self.chance(0.3):
            opaque = {"opaque": {"driver": self.driver, "parameters": {"for": name}}}
            target = request["name"] + ("/option-1" if "firstAvailable" in request else "")
            devices["config"] = [opaque | ({"requests": [target]} if self.chance(0.7) else {})]
            self.device_class["spec"]["config"] = [opaque]
        return claim


class WideSet(ConfiguredSet):
    """Several shareable devices in a slice, several shares in a request, and binding conditions."""

    sharing_sets = 0.5
    pool_counts = (1, 1, 1, 2)

    def slice_size(self) -> int:
        return self.random.randint(3, 5)

    def pool(self, index: int) -> list[Object]:
        slices = super().pool(index)
        if self.chance(0.3):
            for device in slices[0]["spec"]["devices"][:: self.random.choice([1, 2])]:
                device.update(bindingConditions=["Attached"], bindingFailureConditions=["Broken"])
                device.update({"bindsToNode": True} if self.chance(0.5) else {})
        return slices

    def amount(self) -> Object:
        if len(self.slices) == 1 and self.chance(0.2):
            return {"allocationMode": "All"}
        return {"count": self.random.choice([1, 1, 1, 2, 2, 3])}


class ExclusiveSet(ConfiguredSet):
    """No sharing, so a slice may be small and "All" may span slices and pools."""

    sharing_sets = 0.0
    rules = ("matchAttribute",)

    def slice_size(self) -> int:
        return self.random.randint(1, 6)

    def amount(self) -> Object:
        return {"allocationMode": "All"} if self.chance(0.2) else {"count": self.random.choice([1, 1, 1, 2, 2, 3])}


FAMILIES: dict[str, type[DeviceSet]] = {"basic": DeviceSet, "wide": WideSet, "exclusive": ExclusiveSet}


def selector(expression: str) -> Object:
    return {"cel": {"expression": expression}}


def kubectl(*arguments: str, text: str = "") -> str:
    return subprocess.run(["kubectl", *arguments], input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def as_list(objects: list[Object]) -> str:
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def create(objects: list[Object]) -> None:
    kubectl("create", "--validate=false", "-f", "-", text=as_list(objects))


def listed(*query: str) -> list[Object]:
    items: list[Object] = json.loads(kubectl("get", *query, "-o", "json"))["items"]
    return items


def report_attached() -> None:
    """Stands in for the drivers of the devices that have binding conditions."""
    attached = {"type": "Attached", "status": "True", "reason": "Done", "lastTransitionTime": "2026-01-01T00:00:00Z"}
    waiting = []
    for claim in listed("resourceclaims"):
        devices = [
            {key: result[key] for key in ("driver", "pool", "device", "shareID") if key in result}
            for result in claim["status"].get("allocation", {}).get("devices", {}).get("results", [])
            if "bindingConditions" in result
        ]
        if devices and "devices" not in claim["status"]:
            claim["status"]["devices"] = [device | {"conditions": [attached]} for device in devices]
            waiting.append(claim)
    if waiting:
        kubectl("replace", "--validate=false", "--subresource=status", "-f", "-", text=as_list(waiting))


def await_verdicts(sets: list[DeviceSet]) -> None:
    """Waits until the scheduler has bound or refused every Pod."""
    deadline = time.monotonic() + WAIT_SECONDS
    time.sleep(1)
    while not all(pod["status"].get("conditions") for pod in listed(*UNBOUND_PODS)):
        if time.monotonic() > deadline:
            raise SystemExit(f"some Pods had no verdict after {WAIT_SECONDS} s")
        if any(isinstance(each, WideSet) for each in sets):
            report_attached()
        time.sleep(2)


def retry_refused(sets: list[DeviceSet], turn: int) -> None:
    """Tries again where slices have more than one order. The scheduler's order follows a hash of their names."""
    for attempt in range(RETRIES):
        refused = {pod["metadata"]["name"] for pod in listed(*UNBOUND_PODS)}
        sets = [each for each in sets if len(each.slices) > 1 and each.pod(turn)["metadata"]["name"] in refused]
        if not sets:
            return
        pods = [each.pod(turn) for each in sets]
        slices = [piece for each in sets for piece in each.slices]
        kubectl("delete", "--wait=false", "-f", "-", text=as_list(pods + slices))
        for piece in slices:
            piece["metadata"]["name"] = piece["metadata"]["name"].split(".")[0] + f".{turn}.{attempt}"
        create(slices)
        time.sleep(1)
        create(pods)
        await_verdicts(sets)


def verdict(pod: Object) -> Object:
    if "nodeName" in pod["spec"]:
        return {"node": pod["spec"]["nodeName"]}
    return {key: pod["status"]["conditions"][0][key] for key in ("reason", "message")}


def play(sets: list[DeviceSet]) -> dict[str, Object]:
    """Returns each claim's status and each Pod's verdict by its name, as they were at the end of its round."""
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
        await_verdicts(sets)
        retry_refused(sets, turn)
        for claim in listed("resourceclaims"):
            statuses.setdefault(claim["metadata"]["name"], claim["status"])
        for pod in listed("pods"):
            statuses.setdefault(pod["metadata"]["name"], verdict(pod))
        # A Pod that was refused must not be tried again in a later round.
        kubectl("delete", *UNBOUND_PODS, "--wait=false")
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=pathlib.Path, help="one JSON line for each set, in gzip")
    parser.add_argument("--family", choices=FAMILIES, default="basic")
    parser.add_argument("--sets", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    sets = [FAMILIES[arguments.family](arguments.first_seed + index) for index in range(arguments.sets)]
    statuses = play(sets)
    lines = []
    for each in sets:
        rounds = [
            {
                "pod": each.pod(turn),
                "verdict": statuses[each.pod(turn)["metadata"]["name"]],
                "claims": [claim | {"status": statuses[claim["metadata"]["name"]]} for claim in claims],
            }
            for turn, claims in enumerate(each.rounds)
        ]
        lines.append(
            json.dumps({"name": each.name, "class": each.device_class, "slices": each.slices, "rounds": rounds})
        )
    arguments.output.write_bytes(gzip.compress(("\n".join(lines) + "\n").encode(), mtime=0))
    allocated = sum("allocation" in status for status in statuses.values())
    print(f"{len(sets)} sets: {allocated} claims were allocated")


if __name__ == "__main__":
    main()
