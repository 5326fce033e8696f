"""Records what the real helm makes of the cases in files under sim-engine/src/test/resources/charts.

    python3 -m tools.conformance.record_charts FILE...

In such a file, `## TITLE` starts a chart, which has only a Chart.yaml at first. `-- PATH` gives it a file, made of the
lines that follow. `$ ARGUMENTS` runs helm in its folder. `> TEXT` renders it with "# TEXT" as templates/a.yaml.
Under each run this writes its standard error, and then its output, after `|`. Above a run that a lab does not
match, put `## known: REASON`.
"""

import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .compare_charts import real_helm

CHART = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"
HEADING = "---\n# Source: shop/templates/a.yaml\n# "
ADVICE = "Use --debug flag to render out invalid YAML"


def run(line: str, folder: Path) -> Iterator[str]:
    if line.startswith(">"):
        (folder / "templates").mkdir(exist_ok=True)
        (folder / "templates/a.yaml").write_text("# " + line[2:])
    command, *flags = shlex.split(line[2:]) if line.startswith("$") else ["template"]
    output, error, _ = real_helm([command, ".", *flags], folder)
    if command == "lint":
        output = output.partition("\n")[2].partition("1 chart(s)")[0]
        error = error.partition("Error: 1 chart(s)")[0]
    printed = error.replace(ADVICE, "") + output.removeprefix(HEADING)
    for text in printed.replace(str(folder), "/chart").splitlines():
        if text.strip():
            yield "| " + text.rstrip()


def record(lines: list[str], scratch: Path) -> Iterator[str]:
    folder = scratch
    file = None
    for number, line in enumerate(lines):
        if line.startswith("| "):
            continue
        yield line
        if line.startswith("## known: "):
            continue
        if line.startswith("## "):
            folder, file = scratch / str(number), None
            folder.mkdir()
            (folder / "Chart.yaml").write_text(CHART)
        elif line.startswith("-- "):
            file = folder / line[3:]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("")
        elif line.startswith(("$ ", "> ")):
            file = None
            yield from run(line, folder)
        elif file:
            file.write_text(file.read_text() + line + "\n")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as directory:
            recorded = list(record(Path(name).read_text().splitlines(), Path(directory)))
        Path(name).write_text("\n".join(recorded) + "\n")
