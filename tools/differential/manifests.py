"""Reads a folder of manifests. kubectl parses the YAML, so its quirks are the real ones."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .server import Json

SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Manifest:
    source: str
    content: Json

    @property
    def name(self) -> str:
        return str(self.content.get("metadata", {}).get("name", ""))

    def __str__(self) -> str:
        return f"{self.source} {self.content.get('kind')}/{self.name}"


def read_folder(folder: Path) -> list[Manifest]:
    files = sorted(file for file in folder.rglob("*") if file.suffix in SUFFIXES and file.is_file())
    return [Manifest(str(file.relative_to(folder)), content) for file in files for content in read_file(file)]


def read_file(file: Path) -> Iterator[Json]:
    command = ["kubectl", "patch", "--local", "--type=merge", "--patch={}", "--output=json", "--filename", str(file)]
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    if result.returncode != 0:
        print(f"skipped all or part of {file}: {result.stderr.strip()}", file=sys.stderr)
    remaining = result.stdout.strip()
    while remaining:
        content, end = json.JSONDecoder().raw_decode(remaining)
        remaining = remaining[end:].lstrip()
        # Everything is sent to one scratch namespace.
        content.get("metadata", {}).pop("namespace", None)
        yield content
