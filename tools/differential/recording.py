"""The reference's answers, in the form that RecordedAnswersTest replays."""

import json

from .comparison import steady, summary
from .manifests import Manifest
from .mutations import Mutation
from .server import Answer, Json


class Recording:
    """A line for each manifest, followed by a line for each case that was made from it."""

    def __init__(self) -> None:
        self._lines: dict[str, list[Json]] = {}

    def add(self, manifest: Manifest, path: str, mutation: Mutation | None, reference: Answer) -> None:
        case: Json = {"answer": summary(reference)}
        if mutation:
            case |= {"at": mutation.location} | ({} if mutation.drops else {"value": mutation.value})
        elif reference.accepted:
            case |= {"object": steady(reference.body), "warnings": reference.warnings}
        self._lines.setdefault(str(manifest), [{"path": path, "manifest": manifest.content}]).append(case)

    def text(self) -> str:
        lines = (line for key in sorted(self._lines) for line in self._lines[key])
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
