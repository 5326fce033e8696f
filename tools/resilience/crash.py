"""Ends the service at seeded moments, under load: with SIGKILL, and every third time with SIGTERM."""

import random
import subprocess
import time

from .replica import Replica
from .stage import Stage
from .workload import Workload

# Most of the time goes into starting the service again and again, which these make cheaper.
QUICK_START = ("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
KILLS_WORTH_AN_ARCHIVE = 5


def launch_with_class_archive(stage: Stage) -> tuple[Replica, Workload]:
    """Unpacks the jar, and has a first run, which ends with SIGTERM, leave its classes for the JVM to map."""
    java, _, jar = stage.command
    unpacked, archive, options = (stage.folder / name for name in ("unpacked", "classes.jsa", "java-options"))
    subprocess.run([java, "-Djarmode=tools", "-jar", jar, "extract", "--destination", unpacked], check=True)
    stage.command = [java, "-jar", str(next(unpacked.glob("*.jar")))]
    options.write_text(f'"-XX:ArchiveClassesAtExit={archive}" -Xlog:cds=off')
    service = stage.launch([*QUICK_START, f"@{options}"])
    workload = Workload(stage, [service])
    service.terminate()
    options.write_text(f'"-XX:SharedArchiveFile={archive}"')
    service.start()
    service.await_readiness()
    workload.await_service(time.monotonic())
    return service, workload


def crash(stage: Stage) -> str:
    if stage.options.kills >= KILLS_WORTH_AN_ARCHIVE and stage.command[1:-1] == ["-jar"]:
        service, workload = launch_with_class_archive(stage)
    else:
        service = stage.launch(QUICK_START)
        workload = Workload(stage, [service])
    moments = random.Random(stage.options.seed)
    for kill in range(1, stage.options.kills + 1):
        # Some faults of a database show only after its background work has had time to run.
        seconds = moments.uniform(61, 70) if kill % stage.options.long_every == 0 else moments.uniform(0, 2)
        time.sleep(seconds)
        killed = time.monotonic()
        # A clean close has faults of its own: it is when a database compacts its file.
        is_clean = kill % 3 == 2
        if is_clean:
            service.terminate()
        else:
            service.kill()
        service.start()
        service.await_readiness()
        away = workload.await_service(killed)
        print(f"{'SIGTERM' if is_clean else 'SIGKILL'} {kill}, after {seconds:.1f} s: labs were away for {away:.1f} s")
    return workload.verify()
