"""Run from the repository's root, as `python3 -m tools.resilience TRIAL`. See docs/operating.md."""

import argparse
import io
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from .crash import crash
from .failover import lose_replicas
from .limits import try_limits
from .outage import outage
from .replica import Failure, Unanswered
from .soak import soak
from .stage import Stage
from .term import term

TRIALS = {"crash": crash, "replicas": lose_replicas, "outage": outage, "limits": try_limits, "soak": soak, "term": term}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("trial", choices=TRIALS)
    parser.add_argument("--command", default="java -jar sim-service/target/kubesim.jar", help="starts the service")
    parser.add_argument("--postgres", metavar="JDBC_URL", help="a scratch database; without it, H2")
    parser.add_argument("--port", type=int, default=18080, help="the first of up to nine ports on loopback")
    parser.add_argument("--labs", type=int, default=20, help="how many are driven at once")
    parser.add_argument("--seed", type=int, default=1, help="picks the moments and the victims")
    parser.add_argument("--kills", type=int, default=100, help="for crash")
    parser.add_argument("--long-every", type=int, default=30, metavar="N", help="each Nth run lasts over a minute")
    parser.add_argument("--take", metavar="COMMAND", help="for outage: stops the database, or fills its disk")
    parser.add_argument("--give", metavar="COMMAND", help="for outage: undoes --take")
    parser.add_argument("--minutes", type=int, default=30, help="for soak")
    parser.add_argument("--only", metavar="WORD", nargs="+", default=[""], help="for limits: cases with one of these")
    options = parser.parse_args()
    if options.trial == "replicas" and not options.postgres:
        parser.error("replicas need --postgres")
    if options.trial == "soak" and options.postgres:
        parser.error("soak measures the data directory, and so runs on H2")
    if bool(options.take) != bool(options.give):
        parser.error("--take and --give go together")
    if options.trial == "outage" and options.postgres and not options.take:
        parser.error("an outage of PostgreSQL needs --take and --give")
    if min(options.labs, options.kills, options.long_every, options.minutes) < 1:
        parser.error("--labs, --kills, --long-every and --minutes must be at least 1")
    return options


def main() -> int:
    options = parse_options()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    # So that the services are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    stage = Stage(options, Path(tempfile.mkdtemp(prefix="kubesim-resilience-")))
    try:
        print(TRIALS[options.trial](stage))
        stage.check_logs()
    except (Failure, Unanswered) as failure:
        print(f"FAILED: {failure}\nThe logs and data are in {stage.folder}", file=sys.stderr)
        return 1
    finally:
        stage.close()
    shutil.rmtree(stage.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
