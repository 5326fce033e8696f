"""Compares a candidate API server with a reference, by server-side dry runs.

Run it from tools/:  python3 -m differential REFERENCE_KUBECONFIG [CANDIDATE_KUBECONFIG] [options]

It works in a namespace of its own on each server, and deletes that at the end.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .comparison import ASPECTS, compare, summary
from .manifests import Manifest, read_folder
from .mutations import Mutation, collect_grafts, locations, mutate
from .recording import Recording
from .server import Collection, Server

DRY_RUN = "?dryRun=All&fieldValidation=Strict"
ACCOUNT_WAIT_SECONDS = 30
SETTLE_SECONDS = 20


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("reference", type=Path, help="kubeconfig of the server that is taken to be right")
    parser.add_argument("candidate", type=Path, nargs="?", help="kubeconfig of the server under test")
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent / "samples", help="manifests to send")
    parser.add_argument("--mutations", type=int, default=0, help="send this many damaged manifests instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minimum", type=float, default=99, help="fail if fewer percent of the verdicts agree")
    parser.add_argument("--update", action="store_true", help="store the namespaced manifests, then mutate by PUT")
    parser.add_argument(
        "--record", type=Path, help="write every answer of the reference here, gzipped if it ends in .gz"
    )
    arguments = parser.parse_args()
    if not arguments.candidate and not arguments.record:
        parser.error("give a candidate to compare with, or --record")
    return arguments


@contextmanager
def scratch_namespace(server: Server, name: str) -> Iterator[None]:
    created = server.send("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
    if not created.accepted:
        sys.exit(f"cannot create the namespace {name}: {summary(created)}")
    try:
        deadline = time.monotonic() + ACCOUNT_WAIT_SECONDS
        while not server.send("GET", f"/api/v1/namespaces/{name}/serviceaccounts/default").accepted:
            if time.monotonic() > deadline:
                sys.exit(f"the namespace {name} got no default ServiceAccount: is the simulation's clock running?")
            time.sleep(0.1)
        yield
    finally:
        server.send("DELETE", f"/api/v1/namespaces/{name}")


def cases(manifests: list[Manifest], count: int, seed: int) -> Iterator[tuple[Manifest, Mutation | None]]:
    """A large manifest is mutated more often than a small one, but not in proportion, so that every kind has a turn."""
    if count == 0:
        yield from ((manifest, None) for manifest in manifests)
        return
    chance = random.Random(seed)
    grafts = collect_grafts([manifest.content for manifest in manifests])
    weights = [len(list(locations(manifest.content))) ** 0.75 for manifest in manifests]
    for manifest in chance.choices(manifests, weights, k=count):
        yield manifest, mutate(manifest.content, grafts, chance)


def run(servers: list[Server], namespace: str, arguments: argparse.Namespace) -> tuple[Counter[str], Counter[str]]:
    """Returns, for each aspect, how many cases it applied to and in how many the servers agreed."""
    served: dict[str, Collection] = {}
    manifests = []
    recording = Recording()
    for manifest in read_folder(arguments.folder):
        collection = servers[0].collection(manifest.content, namespace)
        if collection is None:
            print(f"skipped {manifest}: the reference does not serve its kind", file=sys.stderr)
        elif not arguments.update or (collection.namespaced and store(servers, collection, manifest)):
            served[str(manifest)] = collection
            manifests.append(manifest)
            recording.add_manifest(manifest, collection.path, arguments.update)
    if not manifests:
        sys.exit(f"there is no manifest to send in {arguments.folder}")
    if arguments.update:
        # Controllers write to what is stored, and an update is judged against the result.
        time.sleep(SETTLE_SECONDS)
    applied: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for manifest, mutation in cases(manifests, arguments.mutations, arguments.seed):
        collection = served[str(manifest)]
        content = mutation.apply(manifest.content) if mutation else manifest.content
        method, path = ("PUT", collection.member(manifest.name)) if arguments.update else ("POST", collection.path)
        answers = [server.send(method, path + DRY_RUN, content) for server in servers]
        if arguments.update:
            # The status of a stored object shows how far each cluster's controllers have got, not its API server.
            for answer in answers:
                answer.body.pop("status", None)
        recording.add_case(manifest, mutation, answers[0])
        outcome = compare(*answers) if arguments.candidate else {}
        for aspect, found in outcome.items():
            applied[aspect] += 1
            agreed[aspect] += not found
            for difference in found:
                print(f"{aspect}: {manifest} {mutation or ''} {difference}")
    if arguments.record:
        recording.write(arguments.record, namespace)
    return applied, agreed


def store(servers: list[Server], collection: Collection, manifest: Manifest) -> bool:
    # A finalizer would keep the scratch namespace from being deleted.
    manifest.content.get("metadata", {}).pop("finalizers", None)
    answers = [server.send("POST", collection.path, manifest.content) for server in servers]
    if not all(answer.accepted for answer in answers):
        print(f"skipped {manifest}: {[summary(answer) for answer in answers]}", file=sys.stderr)
    return all(answer.accepted for answer in answers)


def main() -> None:
    arguments = parse_arguments()
    servers = [Server(kubeconfig) for kubeconfig in (arguments.reference, arguments.candidate) if kubeconfig]
    namespace = f"differential-{random.randrange(16**6):06x}"
    with ExitStack() as namespaces:
        for server in servers:
            namespaces.enter_context(scratch_namespace(server, namespace))
        applied, agreed = run(servers, namespace, arguments)
    for aspect in ASPECTS:
        if applied[aspect]:
            print(f"{aspect:9}{agreed[aspect]:6} of {applied[aspect]:6} agree  {agreed[aspect] / applied[aspect]:.2%}")
    sys.exit(0 if 100 * agreed["verdict"] >= arguments.minimum * applied["verdict"] else 1)


if __name__ == "__main__":
    main()
