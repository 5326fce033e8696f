"""Measures the service beside a real control plane, one after the other, and prints ratios with their spread.

Run it from the repository's root, on Linux, with kubectl and the JDK's jcmd on the path:

    python3 -m tools.benchmark --reference tools/reference/cluster [ROW ...]
"""

import argparse
import os
import shlex
import signal
from contextlib import ExitStack
from pathlib import Path

from .bench import Bench
from .rows import ROWS

DEFAULT_JAR = Path("sim-service/target/kubesim.jar")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="all by default: " + ", ".join(ROWS))
    parser.add_argument("--jar", type=Path, default=DEFAULT_JAR, help="the packaged service")
    parser.add_argument("--java", help="a command line that starts the service, instead of the jar")
    parser.add_argument("--reference", type=Path, help="tools/reference/cluster; without it, only KubeSim runs")
    parser.add_argument("--port", type=int, default=18300, help="the first of seven ports on 127.0.0.1")
    parser.add_argument("--repeats", type=int, default=3, help="samples of each slow measurement")
    parser.add_argument("--scale", type=float, default=1, help="shrinks the counts of labs and Pods, for a trial run")
    parser.add_argument("--warmth", type=float, default=1, help="multiplies the work done before measuring")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"no such row: {', '.join(unknown)}; choose from {', '.join(ROWS)}")
    if not arguments.java and not arguments.jar.is_file():
        parser.error(f"{arguments.jar} does not exist; build it with ./mvnw package")
    if arguments.repeats < 1 or arguments.scale <= 0:
        parser.error("--repeats and --scale must be positive")
    command = shlex.split(arguments.java) if arguments.java else ["java", "-Xmx4g", "-jar", str(arguments.jar)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as cleanup:
        bench = Bench(
            command, arguments.reference, arguments.port, arguments.repeats, arguments.scale, arguments.warmth, cleanup
        )
        for name in arguments.rows or ROWS:
            print(f"== {name} (load {os.getloadavg()[0]:.1f}): {ROWS[name].__doc__}", flush=True)
            ROWS[name](bench)


if __name__ == "__main__":
    main()
