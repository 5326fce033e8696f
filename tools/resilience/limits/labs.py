"""Labs that fill the heap."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

from ..replica import Replica
from .cases import at_once, case, fill, names, new_lab, outcome, require, tally
from .clients import connect

AT_ONCE = 6
CROWD = 150
# A crowd's lab holds 6 MiB that no other shares, so that they do not all fit.
BALLAST = "head -c 6291456 /dev/zero > ballast"


@case
def a_million_replicas(service: Replica) -> str:
    with new_lab(service, "million") as lab:
        service.run(lab, "kubectl create deployment web --image=nginx:1.27 --replicas=1000000; sleep 5")
        conditions = service.run(lab, "kubectl get deployment web -o jsonpath='{.status.conditions}'")["stdout"]
    messages = [entry["message"] for entry in json.loads(conditions) if entry["type"] == "ReplicaFailure"]
    return require("quota" in str(messages), f"ReplicaFailure: {messages}")


def run_to_refusal(service: Replica, lab: str, command: str) -> str:
    """The command asks for more than a lab may have, so the shell must stop it."""
    result = service.run(lab, command)
    require(result["exitCode"] != 0 and result["stderr"] != "", f"{command} was not stopped: {result}")
    return str(result["stderr"].strip().splitlines()[-1].rpartition(": ")[2][:90])


@case
def big_strings_and_files(service: Replica) -> str:
    commands = (
        "text=x; while true; do text=$text$text; done",
        "set -e; for n in $(seq 20); do head -c 15000000 /dev/zero > file-$n; sleep 1; done",
        "set -e; for n in $(seq 20); do head -c 15000000 /dev/urandom > file-$n; sleep 1; done",
    )
    with names(service, "shell", len(commands)) as labs:
        results = []
        for lab, command in zip(labs, commands, strict=True):
            service.create(lab)
            results.append(run_to_refusal(service, lab, command))
        return tally(results)


@case
def several_full_labs(service: Replica) -> str:
    with names(service, "full", 2 * AT_ONCE) as labs, ThreadPoolExecutor(AT_ONCE) as pool:
        for seed, lab in enumerate(labs):
            service.create(lab, seed=seed)
        filled = tally(pool.map(lambda lab: outcome(lambda: fill(service, lab, 200), 503), labs))
        woken = tally(at_once(len(labs), lambda number: service.run(labs[number], "kubectl get nodes"), 503))
        for lab in labs:
            require(service.run(lab, "kubectl get nodes")["exitCode"] == 0, f"{lab} does not answer by itself")
        return f"filling: {filled}. Using all at once: {woken}"


@case
def a_crowd_of_watched_labs(service: Replica) -> str:
    return crowd(service, watched=True)


@case
def a_crowd_of_idle_labs(service: Replica) -> str:
    return crowd(service, watched=False)


def crowd(service: Replica, watched: bool) -> str:
    evictions = service.metric("kubesim_simulations_evictions_total")
    with names(service, "crowd", CROWD) as labs, contextlib.ExitStack() as streams:
        for lab in labs:
            service.create(lab)
            service.run(lab, f"echo {lab} > name; {BALLAST}")
            if watched:
                streams.enter_context(connect(service, "GET", f"/simulations/{lab}/events/stream")).recv(1)
        evictions = service.metric("kubesim_simulations_evictions_total") - evictions
        for lab in labs[::25]:
            require(service.run(lab, "cat name")["stdout"] == f"{lab}\n", f"{lab} has lost its file")
        return require(evictions > 0, f"{CROWD} labs of 6 MiB were made, and {evictions:.0f} hibernated")
