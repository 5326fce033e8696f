#!/usr/bin/env python3
"""Writes the engine's schema resource from a running Kubernetes cluster and its server's binary.

It keeps facts (resources, fields, types, merge keys, order) and leaves out the descriptions.
kubectl must be on the PATH and point at a cluster of the same version as the binary.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from go_types import GoBinary, GoField

Tree = dict[str, Any]

RESOURCE = (
    Path(__file__).resolve().parent.parent
    / "sim-engine/src/main/resources/dev/kubesim/engine/apiserver/schema/kubernetes.json"
)
META = "io.k8s.apimachinery.pkg.apis.meta.v1."
KINDS = "x-kubernetes-group-version-kind"


def get(path: str) -> Tree:
    answer = subprocess.run(["kubectl", "get", "--raw", path], check=True, stdout=subprocess.PIPE)
    tree: Tree = json.loads(answer.stdout)
    return tree


def built_in_groups() -> list[Tree]:
    """The group versions that the server itself registers, in the order of discovery."""
    services = get(
        "/apis/apiregistration.k8s.io/v1/apiservices"
        "?labelSelector=kube-aggregator.kubernetes.io/automanaged%3Donstart"
    )
    specs = {f"{s['spec'].get('group', '')}/{s['spec']['version']}".lstrip("/"): s["spec"] for s in services["items"]}
    names = ["v1"] + [v["groupVersion"] for group in get("/apis")["groups"] for v in group["versions"]]
    return [
        {"groupVersion": name}
        | {key: value for key, value in specs.get(name, {}).items() if "Priority" in key}
        for name in names
        if name in specs or name.startswith("apiregistration.k8s.io/")
    ]


def path_of(group: Tree) -> str:
    return "/api/v1" if group["groupVersion"] == "v1" else f"/apis/{group['groupVersion']}"


def facts(schema: Tree) -> Tree:
    """A property without its prose, and with references as plain type names."""
    kept: Tree = {}
    for key, value in schema.items():
        if key == "allOf":
            kept |= facts(value[0])
        elif key == "$ref":
            kept[key] = value.rpartition("/")[2]
        elif key in ("items", "additionalProperties"):
            kept[key] = facts(value)
        elif key not in ("description", "properties"):
            kept[key] = value
    return kept


def field_entry(field: GoField, schema: Tree) -> Tree:
    entry: Tree = {"name": field.name, "go": field.go_type}
    omissions = [option for option in field.options if option.startswith("omit")]
    if omissions:
        entry["tags"] = omissions
    if field.numbers:
        entry["protobuf"] = field.numbers
    return entry | {"schema": facts(schema)}


def type_entry(name: str, schema: Tree, binary: GoBinary) -> Tree:
    entry = facts(schema)
    if name.startswith(META):
        # DeleteOptions and WatchEvent are registered once for every group.
        entry[KINDS] = [kind for kind in entry.get(KINDS, []) if not kind["group"]]
        if not entry[KINDS]:
            del entry[KINDS]
    properties = schema.get("properties", {})
    fields = binary.fields(name) if properties else []
    missing = set(properties) - {field.name for field in fields}
    if missing:
        sys.exit(f"the binary's {name} lacks {sorted(missing)}: is it the cluster's version?")
    return {
        "name": name,
        "schema": entry,
        "fields": [field_entry(f, properties[f.name]) for f in fields if f.name in properties],
    }


def rows(entries: list[Tree], nested: str) -> Iterator[str]:
    """One line for each entry and one for each of its parts, so that an upgrade makes a readable diff."""
    for entry in entries:
        head = json.dumps({key: value for key, value in entry.items() if key != nested}, separators=(",", ":"))
        parts = ",".join("\n  " + json.dumps(part, separators=(",", ":")) for part in entry[nested])
        yield f'{head[:-1]},"{nested}":[{parts}]}}'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=shutil.which("kube-apiserver"), help="the server's executable")
    parser.add_argument("--output", type=Path, default=RESOURCE)
    arguments = parser.parse_args()
    if arguments.binary is None:
        parser.error("kube-apiserver is not on the PATH: give --binary")
    binary = GoBinary(arguments.binary)

    groups = built_in_groups()
    schemas: Tree = {}
    for discovery in ("/api", "/apis"):
        schemas |= get("/openapi/v3" + discovery)["components"]["schemas"]
    for group in groups:
        group["resources"] = get(path_of(group))["resources"]
        schemas |= get("/openapi/v3" + path_of(group))["components"]["schemas"]
    types = [type_entry(name, schemas[name], binary) for name in sorted(schemas)]

    group_rows = ",\n".join(rows(groups, "resources"))
    type_rows = ",\n".join(rows(types, "fields"))
    arguments.output.write_text(f'{{"groups":[\n{group_rows}],\n"types":[\n{type_rows}]}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
