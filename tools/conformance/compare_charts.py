"""Compares `helm template` in a lab with the real helm, for charts whose dependencies are in their charts/ folders.

    KUBESIM_TOKEN=... python3 -m tools.conformance.compare_charts [--ci] FOLDER...

KUBESIM_URL is the service, by default http://127.0.0.1:8080. The real helm comes from the PATH. A value in which two of
its runs differ, such as a random password, is not compared. Where it refuses a chart, the lab must give the same error.
"""

import argparse
import base64
import io
import json
import shutil
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from shlex import join
from typing import Any

import yaml

from .clusters import Printed, call, captured, simulation


def real_helm(arguments: list[str], folder: Path) -> Printed:
    helm = shutil.which("helm") or sys.exit("helm is not on the PATH; `tools/reference/cluster tools` installs it")
    with tempfile.TemporaryDirectory() as home:
        # An empty kubeconfig, since neither template nor lint asks a cluster.
        Path(home, "kubeconfig").touch(mode=0o600)
        environment = {"HOME": home, "KUBECONFIG": f"{home}/kubeconfig", "TZ": "UTC"}
        return captured([helm, *arguments], str(folder), environment)


def execute(lab: str, command: str, stdin: str = "") -> Printed:
    result = json.loads(call("POST", lab + "/exec", {"command": command, "stdin": stdin}))
    return result["stdout"], result["stderr"], result["exitCode"]


def upload(lab: str, chart: Path) -> None:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", dereference=True) as files:
        files.add(chart, "chart")
    _, error, code = execute(lab, "base64 -d | tar xz", base64.b64encode(archive.getvalue()).decode())
    if code != 0:
        sys.exit(f"cannot upload {chart}: {error}")


def outcome(printed: Printed) -> Any:
    """The objects as their texts, so that 1 differs from 1.0, or else the error."""
    output, error, code = printed
    if code != 0:
        return {"error": sorted(error[error.find("Error: ") :].strip().splitlines())}
    return list(yaml.load_all(output, yaml.CBaseLoader))


def differences(first: Any, second: Any, ours: Any, path: str = "") -> Iterator[str]:
    if first == ours:
        return
    if all(isinstance(each, dict) and each.keys() == first.keys() for each in (first, second, ours)):
        for key in first:
            yield from differences(first[key], second[key], ours[key], f"{path}.{key}")
    elif all(isinstance(each, list) and len(each) == len(first) for each in (first, second, ours)):
        for index, items in enumerate(zip(first, second, ours, strict=True)):
            yield from differences(items[0], items[1], items[2], f"{path}[{index}]")
    elif first == second or not (isinstance(first, str) and isinstance(ours, str)):
        yield f"{path}: helm has {first!r:.300}, the lab {ours!r:.300}"


def variants(chart: Path, with_ci: bool) -> Iterator[list[str]]:
    yield []
    for values in sorted(chart.glob("ci/*.yaml")) if with_ci else []:
        yield ["--values", f"ci/{values.name}"]


def compare(chart: Path, with_ci: bool) -> Iterator[tuple[str, bool, list[str]]]:
    with simulation(None, {"mode": "onDemand"}) as lab:
        upload(lab, chart)
        for flags in variants(chart, with_ci):
            arguments = ["template", "release", ".", *flags]
            started = time.monotonic()
            first = real_helm(arguments, chart)
            ours = outcome(execute(lab, "cd ~/chart && helm " + join(arguments)))
            faults = list(differences(outcome(first), outcome(first), ours))
            if faults:
                # A time of day differs only between runs that are a second apart.
                time.sleep(max(0, started + 1.5 - time.monotonic()))
                faults = list(differences(outcome(first), outcome(real_helm(arguments, chart)), ours))
            yield join([str(chart), *flags]), first[2] == 0, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ci", action="store_true", help="also with each file of values in the chart's ci/ folder")
    parser.add_argument("charts", nargs="+", type=Path)
    options = parser.parse_args()
    totals = {"same objects": 0, "same refusal": 0, "different": 0}
    for chart in options.charts:
        for name, is_rendered, faults in compare(chart, options.ci):
            verdict = "different" if faults else "same objects" if is_rendered else "same refusal"
            totals[verdict] += 1
            print(f"{verdict}: {name}", *faults[:5], sep="\n    ", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in totals.items()))
    return 1 if totals["different"] else 0


if __name__ == "__main__":
    sys.exit(main())
