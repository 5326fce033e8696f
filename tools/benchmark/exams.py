"""A class that sits an exam."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from .figures import milliseconds
from .service import ANSWER_SECONDS, Json, Service
from .work import names

NOTICE_SECONDS = 3
POLL_SECONDS = 0.2
WORKERS = 4


class Exam:
    """The class has one assignment, "exam", which is open until `end`."""

    def __init__(self, service: Service, name: str, scenario: str, size: int) -> None:
        self._service = service
        self._path = f"/classes/{name}"
        assignment = {"name": "exam", "scenario": scenario, "mode": "exam"}
        body = {"name": name, "students": names("student", size), "assignments": [assignment]}
        self._tokens: list[str] = [student["token"] for student in service.call("POST", "/classes", body)["students"]]

    def start_at_once(self) -> list[float]:
        """For each student, the milliseconds from the signal until their lab has answered a first command."""
        signal = threading.Barrier(len(self._tokens), timeout=ANSWER_SECONDS)

        def sit_down(token: str) -> float:
            self._service.call("GET", "/me/classes", token=token)
            signal.wait()
            return milliseconds(self._run, token, "kubectl get pods")

        with ThreadPoolExecutor(len(self._tokens)) as students:
            return list(students.map(sit_down, self._tokens))

    def work(self, script: str) -> None:
        with ThreadPoolExecutor(WORKERS) as students:
            list(students.map(lambda token: self._run(token, script), self._tokens))

    def end(self) -> float:
        """The milliseconds from the closing time until every attempt has been judged."""
        closes = time.time() + NOTICE_SECONDS
        change = {"name": "exam", "closesAt": datetime.fromtimestamp(closes, UTC).isoformat()}
        self._service.call("PATCH", self._path, {"assignments": [change]})
        while self._assignment()["ended"] < len(self._tokens):
            time.sleep(POLL_SECONDS)
        return (time.time() - closes) * 1000

    def _assignment(self) -> Json:
        assignment: Json = self._service.call("GET", self._path)["assignments"][0]
        return assignment

    def _run(self, token: str, script: str) -> None:
        lab = self._service.call("POST", f"{self._path}/assignments/exam/attempts", token=token)["simulation"]
        self._service.call("POST", f"/simulations/{lab}/exec", {"command": script}, token)


def fill_term(service: Service, name: str, size: int, weeks: int) -> None:
    """A class in which every student has an attempt at every week's assignment."""
    assignments = [{"name": week, "scenario": "first-deployment"} for week in names("week", weeks)]
    body = {"name": name, "students": names("student", size), "assignments": assignments}

    def attend(student: Json) -> None:
        for week in names("week", weeks):
            service.call("POST", f"/classes/{name}/assignments/{week}/attempts", token=student["token"])

    with ThreadPoolExecutor(WORKERS) as students:
        list(students.map(attend, service.call("POST", "/classes", body)["students"]))
