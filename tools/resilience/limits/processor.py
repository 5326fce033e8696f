"""Commands, rules and Pods that compute for as long as they may."""

import json
import time

from ..replica import PATIENCE_SECONDS, Json, Replica, wait_until
from .cases import at_once, case, names, new_lab, require

LONG_TEXT = "head -c 900000 /dev/zero | tr '\\0' a"
HEAVY_COMMANDS = (
    """awk 'BEGIN{s=sprintf("%600000s",""); print index(s,substr(s,1,300000) "b")}'""",
    """awk 'BEGIN{s=sprintf("%8000000s",""); print index(s,substr(s,1,4000000) "b")}'""",
    "seq 200000 | cut -c $(seq -s, 1 2 20000) | wc -c",
    f"{LONG_TEXT} | grep -cE '(a|aa)*(a{{50}}){{20}}b'",
    "while :; do :; done",
)
HEAVY_RULES: tuple[Json, ...] = (
    {"x-kubernetes-validations": [{"rule": "!self.contains(self.substring(0, 400000) + 'b')"}]},
    {"x-kubernetes-validations": [{"rule": "self.findAll('a*b|a').size() > 0"}]},
    {"pattern": "^(a|aa)*(a{50}){20}b$"},
)
ROLLOUT = "kubectl create deployment web --image=nginx:1.27 --replicas=20; kubectl rollout status deployment/web"


@case
def commands_that_compute_for_long(service: Replica) -> str:
    with new_lab(service, "computing") as lab:
        results = [service.run(lab, command) for command in HEAVY_COMMANDS]
        return "their exit codes are " + ", ".join(str(result["exitCode"]) for result in results)


@case
def rules_that_compute_for_long(service: Replica) -> str:
    def check(lab: str, number: int, schema: object) -> str:
        root = {"type": "object", "properties": {"text": schema}}
        definition = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": f"text{number}s.example.com"},
            "spec": {
                "group": "example.com",
                "scope": "Namespaced",
                "names": {"kind": f"Text{number}", "plural": f"text{number}s"},
                "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}],
            },
        }
        stored = service.run(lab, f"kubectl create -f - <<'END'\n{json.dumps(definition)}\nEND\nsleep 1")
        require(stored["exitCode"] == 0, stored["stderr"])
        heading = f"apiVersion: example.com/v1\\nkind: Text{number}\\nmetadata: {{name: long}}\\ntext: "
        result = service.run(lab, f"{{ printf '{heading}'; {LONG_TEXT}; }} | kubectl create -f -")
        return "accepted" if result["exitCode"] == 0 else "refused"

    with new_lab(service, "rules") as lab:
        return ", ".join(check(lab, number, {"type": "string", **rule}) for number, rule in enumerate(HEAVY_RULES))


@case
def labs_of_busy_looping_pods(service: Replica) -> str:
    def roll_out() -> float:
        with new_lab(service, "rollout") as lab:
            start = time.monotonic()
            require(service.run(lab, ROLLOUT)["exitCode"] == 0, "the rollout failed")
            return time.monotonic() - start

    alone = min(roll_out() for _ in range(3))
    spin = "kubectl create deployment spin --image=busybox:1.37 --replicas=60 -- sh -c 'while :; do :; done'"
    with names(service, "spinning", 4) as labs:
        for lab in labs:
            service.create(lab, clock={"mode": "running", "speed": 100})
        at_once(len(labs), lambda number: service.run(labs[number], spin))
        count = "kubectl get pods | grep -c Running"
        wait_until("60 Pods run", lambda: service.run(labs[0], count)["stdout"] == "60\n")
        beside = max(roll_out() for _ in range(3))
        service.call("GET", f"/simulations/{labs[0]}/overview", None, PATIENCE_SECONDS)
        return require(beside < 3, f"a classmate's rollout took {alone:.2f} s alone, and {beside:.2f} s beside 4 of 60")
