"""Usage: PYTHONPATH=tools python -m clients [--port PORT], once the jar is built and `npm ci` has run in sim-service.

Each client runs the README's job, the calls that a generator can get wrong, and docs/integrating.md. It asserts as
it goes, and must print the guide's text blocks. Then Kubernetes' own clients try their streams.
"""

import argparse
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from resilience.replica import ADMIN_TOKEN, Replica

from . import samples, streams

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "tools/clients"
SERVICE = ROOT / "sim-service"
CONTRACT = ROOT / "openapi/kubesim.yaml"
JAVA = ["java", "-XX:TieredStopAtLevel=1"]
# No lab in these runs is won while a webhook exists, so nothing is ever sent there.
WEBHOOK_ORIGIN = "https://lms.example.com"
PATIENCE_SECONDS = 600

Command = list[str | Path]


def run(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))[:200]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def fetch_generator(folder: Path) -> Path:
    """The version that generates the service's own side."""
    (version,) = re.findall(
        r"openapi-generator-maven-plugin</artifactId>\s*<version>(.*?)<", (SERVICE / "pom.xml").read_text()
    )
    artifact = f"org.openapitools:openapi-generator-cli:{version}"
    run(ROOT / "mvnw", "-q", "-B", "-N", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={folder}")
    return folder / f"openapi-generator-cli-{version}.jar"


def build_java(generator: Path, folder: Path) -> Command:
    run(*JAVA, "-jar", generator, "generate", "-g", "java", "-i", CONTRACT, "-o", folder)
    libraries = folder / "classpath.txt"
    run(
        ROOT / "mvnw",
        "-q",
        "-B",
        "-f",
        folder,
        "dependency:build-classpath",
        "-DincludeScope=compile",
        f"-Dmdep.outputFile={libraries}",
    )
    classpath = f"{folder / 'classes'}{os.pathsep}{libraries.read_text()}"
    sources = sorted(SOURCES.glob("java/*.java"))
    run(
        "javac",
        f"-J{JAVA[1]}",
        "-cp",
        classpath,
        "-sourcepath",
        folder / "src/main/java",
        "-d",
        folder / "classes",
        *sources,
        *folder.glob("src/main/java/**/model/*.java"),
    )
    return [*JAVA, "-cp", classpath, "Main"]


def build_typescript(generator: Path, folder: Path) -> Command:
    run(*JAVA, "-jar", generator, "generate", "-g", "typescript-fetch", "-i", CONTRACT, "-o", folder / "client")
    shutil.copytree(SOURCES / "typescript", folder, dirs_exist_ok=True)
    modules = SERVICE / "node_modules"
    run(modules / ".bin/tsc", "--project", folder, "--typeRoots", modules / "@types")
    return ["node", folder / "main.js"]


def drive(name: str, client: Command, service: Replica, sample_file: Path) -> None:
    guide = (ROOT / "docs/integrating.md").read_text()
    shown = "".join(re.findall(r"```text\n(.*?)```", guide, re.DOTALL))
    printed = run(*client, f"http://127.0.0.1:{service.port}/api/v1", ADMIN_TOKEN, name, sample_file)
    if printed != shown:
        lines = difflib.unified_diff(shown.splitlines(), printed.splitlines(), "integrating.md", name, lineterm="")
        sys.exit("\n".join(lines))
    print(f"The {name} client passes.")


def drive_streams(service: Replica, folder: Path, programs: Path) -> None:
    run(*streams.node_installation(folder))
    kubeconfig = streams.make_lab(f"http://127.0.0.1:{service.port}/api/v1", ADMIN_TOKEN, folder)
    run(programs / "node", folder / "with-node.mjs", kubeconfig)
    run(programs / "python", "-B", streams.SOURCES / "with_python.py", kubeconfig)
    print("Kubernetes' JavaScript and Python clients pass.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=18100, help="it uses the next one too")
    parser.add_argument("--jar", type=Path, default=SERVICE / "target/kubesim.jar")
    parser.add_argument("--programs", type=Path, help="a folder with node 22, and a python that has `kubernetes`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kubesim-clients-") as temporary, ThreadPoolExecutor() as builders:
        folder = Path(temporary)
        sample_file = folder / "samples.json"
        schemas = yaml.safe_load(CONTRACT.read_text())["components"]["schemas"]
        sample_file.write_text(json.dumps(samples.of_open_schemas(schemas)))
        settings = {"KUBESIM_WEBHOOKS_ALLOWED_ORIGINS": WEBHOOK_ORIGIN}
        service = Replica([*JAVA, "-jar", str(options.jar)], folder, options.port, settings)
        service.start()
        try:
            generator = fetch_generator(folder)
            clients = {
                "java": builders.submit(build_java, generator, folder / "java"),
                "typescript": builders.submit(build_typescript, generator, folder / "typescript"),
            }
            service.await_readiness()
            for name, client in clients.items():
                drive(name, client.result(), service, sample_file)
            if options.programs:
                drive_streams(service, folder / "streams", options.programs)
            else:
                print("Skipped Kubernetes' own clients: give --programs.")
        finally:
            service.kill()


if __name__ == "__main__":
    main()
