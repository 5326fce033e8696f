"""The reference's answers, in the form that RecordedAnswersTest replays."""

import gzip
import json
from pathlib import Path

from .comparison import steady, summary
from .manifests import Manifest
from .mutations import Mutation
from .server import Answer, Json


class Recording:
    """A line for each manifest, followed by a line for each case that was made from it, whatever KubeSim answers."""

    def __init__(self) -> None:
        self._lines: dict[str, list[Json]] = {}

    def add_manifest(self, manifest: Manifest, path: str, is_stored: bool) -> None:
        """The cases of a stored manifest are updates."""
        self._lines[str(manifest)] = [
            {"path": path, "manifest": manifest.content} | ({"stored": True} if is_stored else {})
        ]

    def add_case(self, manifest: Manifest, mutation: Mutation | None, reference: Answer) -> None:
        case: Json = {"answer": summary(reference)}
        if mutation:
            case |= {"at": mutation.location} | ({} if mutation.drops else {"value": mutation.value})
        if reference.accepted:
            case |= {"object": steady(reference.body), "warnings": reference.warnings}
        self._lines[str(manifest)].append(case)

    def write(self, file: Path, namespace: str) -> None:
        lines = (line for group in self._lines.values() for line in group)
        text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        content = text.replace(namespace, "default").encode()
        file.write_bytes(gzip.compress(content, mtime=0) if file.suffix == ".gz" else content)
