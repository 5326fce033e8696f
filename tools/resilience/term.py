"""A term for 120 students in real time, with two kills amid its exam. It keeps a gradebook of its own to compare."""

import csv
import io
import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from .replica import PATIENCE_SECONDS, Failure, Json, Refused, Replica, wait_until
from .stage import Stage

STUDENTS = [f"s{number:03}" for number in range(120)]
WEIGHTS = {"week-1": 1, "week-2": 2, "final": 4}
MAX_SCORE = 30
LATE_PERCENT = 15
CLASS = "/classes/term"
AT_ONCE = 4
SCENARIO = """
title: Three maps
variables: {first: {oneOf: [ant, bee, cat]}}
briefing: ${{ first }}
objectives:
  - {id: a, title: Make it, points: 10, checks: [{cel: "variables.first in configmap"}], solution: "true"}
  - id: b
    title: Make b blue
    points: 7
    checks: [{cel: "configmap.b.data.colour in COLOURS"}]
    hints: [{text: Use --from-literal., cost: 2}]
    solution: "true"
  - {id: c, title: Make c, points: 13, judged: atSubmission, checks: [{cel: "'c' in configmap"}], solution: "true"}
"""
# The check takes a wrong answer and refuses a right one, until it is mended.
FLAWED = ["blue", "red"]
MENDED = ["blue", "Blue"]


@dataclass(frozen=True)
class Work:
    """What a student does in one attempt. It begins with the hint and a, and finishes with the rest."""

    takes_hint: bool
    makes_a: bool
    colour: str
    makes_c: bool
    submits: bool

    def score(self, colours: list[str]) -> Decimal:
        earned = 10 * self.makes_a + 7 * (self.colour in colours) + 13 * self.makes_c
        return Decimal(max(0, earned - 2 * self.takes_hint))


def after_a_late_day(score: Decimal) -> Decimal:
    return score * (100 - LATE_PERCENT) / 100


def from_now(seconds: float) -> str:
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat(timespec="milliseconds")


class Term:
    def __init__(self, service: Replica, seed: int) -> None:
        self.service = service
        self.random = random.Random(seed)
        self.expected = {subject: dict.fromkeys(WEIGHTS, Decimal(0)) for subject in STUDENTS}
        self.store(FLAWED)
        terms: dict[str, Json] = {
            "week-1": {"attempts": 2, "latePercentPerDay": LATE_PERCENT, "dueAt": from_now(3600)},
            "week-2": {"attempts": 2, "counts": "last"},
            "final": {"mode": "exam", "minutes": 120},
        }
        request = {
            "name": "term",
            "clock": {"mode": "onDemand"},
            "roster": "username,name,student number\n" + "".join(f"{s},Zoë {s},0{s[1:]}\n" for s in STUDENTS),
            "assignments": [{"name": n, "scenario": "maps", "weight": w, **terms[n]} for n, w in WEIGHTS.items()],
        }
        made = self.call("POST", "/classes", request)
        self.students = {student["subject"]: service.acting_as(student["token"]) for student in made["students"]}

    def call(self, method: str, path: str, body: Json | bytes | None = None) -> Json:
        return self.service.call(method, path, body, PATIENCE_SECONDS)

    def store(self, colours: list[str]) -> None:
        self.call("PUT", "/scenarios/maps", SCENARIO.replace("COLOURS", str(colours)).encode())

    def change(self, assignment: str, **fields: object) -> None:
        self.call("PATCH", CLASS, {"assignments": [{"name": assignment, **fields}]})

    def extend(self, subject: str, assignment: str, **fields: object) -> None:
        self.call("PUT", f"{CLASS}/assignments/{assignment}/extensions/{subject}", fields)

    def draw(self, subjects: Iterable[str], has_hints: bool = True) -> dict[str, Work]:
        def chance(share: float) -> bool:
            return self.random.random() < share

        colours = ["", "red", "blue", "Blue"]
        return {
            subject: Work(
                has_hints and chance(0.25), chance(0.9), self.random.choice(colours), chance(0.5), chance(0.6)
            )
            for subject in subjects
        }

    def lab_of(self, subject: str, assignment: str) -> str:
        """That of the attempt under way, or else of a new one."""
        path = f"{CLASS}/assignments/{assignment}/attempts"
        return str(self.students[subject].call("POST", path, None, PATIENCE_SECONDS)["simulation"])

    def begin(self, subject: str, assignment: str, work: Work) -> None:
        student, lab = self.students[subject], self.lab_of(subject, assignment)
        first = student.call("GET", f"/simulations/{lab}/scenario", None, PATIENCE_SECONDS)["briefing"]
        student.run(
            lab, "hint b; " * work.takes_hint + f"kubectl create configmap {first}; " * work.makes_a + "sleep 2"
        )

    def finish(self, subject: str, assignment: str, work: Work) -> None:
        line = f"kubectl create configmap b --from-literal=colour={work.colour}; " * bool(work.colour)
        line += "kubectl create configmap c; " * work.makes_c + "kubectl get configmaps" + "; submit" * work.submits
        self.students[subject].run(self.lab_of(subject, assignment), line)

    def each(self, assignment: str, work: dict[str, Work], *steps: Callable[[str, str, Work], None]) -> None:
        with ThreadPoolExecutor(AT_ONCE) as pool:
            for step in steps:
                list(pool.map(step, work, [assignment] * len(work), work.values()))

    def close(self, assignment: str) -> None:
        self.change(assignment, closesAt=from_now(2))
        self.await_ends(assignment, 0)

    def await_ends(self, assignment: str, going_on: int) -> None:
        def are_judged() -> bool:
            view = next(each for each in self.call("GET", CLASS)["assignments"] if each["name"] == assignment)
            return bool(view["started"] - view["ended"] == going_on)

        wait_until(f"the attempts at {assignment} have ended", are_judged)

    def regrade(self, assignment: str) -> None:
        path = f"{CLASS}/assignments/{assignment}/regrades"
        path += "/" + self.call("POST", path, {})["id"]
        wait_until("the preview is ready", lambda: bool(self.call("GET", path)["state"] == "ready"))
        self.call("POST", path + "/apply")
        wait_until("the regrade is applied", lambda: bool(self.call("GET", path)["state"] == "applied"))
        print(f"The regrade of {assignment} changed {len(self.call('GET', path)['grades'])} grades")

    def restart(self, away_seconds: float) -> None:
        self.service.kill()
        time.sleep(away_seconds)
        self.service.start()
        self.service.await_readiness()

    def first_week(self) -> None:
        """Sixty are on time, of whom ten retake it late. Forty finish late. Ten begin late, one with an extension."""
        on_time, slow, late = self.draw(STUDENTS[:60]), self.draw(STUDENTS[60:100]), self.draw(STUDENTS[100:110])
        on_time |= {subject: replace(on_time[subject], submits=True) for subject in STUDENTS[:10]}
        slow["s060"] = Work(takes_hint=False, makes_a=True, colour="Blue", makes_c=False, submits=False)
        slow["s061"] = replace(slow["s060"], colour="red")
        late |= self.draw(STUDENTS[:10])
        self.each("week-1", on_time, self.begin, self.finish)
        self.each("week-1", slow, self.begin)
        self.change("week-1", dueAt=from_now(0))
        self.each("week-1", slow, self.finish)
        self.each("week-1", late, self.begin, self.finish)
        self.close("week-1")
        self.extend("s105", "week-1", dueAt=from_now(3600))
        for subject, work in (on_time | slow).items():
            is_late = subject in slow and (work.submits or work.makes_c or work.colour in MENDED)
            self.expected[subject]["week-1"] = after_a_late_day(work.score(MENDED)) if is_late else work.score(MENDED)
        for subject, work in late.items():
            score = work.score(MENDED) if subject == "s105" else after_a_late_day(work.score(MENDED))
            self.expected[subject]["week-1"] = max(self.expected[subject]["week-1"], score)

    def second_week(self) -> None:
        """The last attempt counts. One student is given more time after the end, and one is marked by hand."""
        first, retakes = self.draw(STUDENTS[5:]), self.draw(STUDENTS[110:])
        first |= {subject: replace(first[subject], submits=True) for subject in retakes}
        interrupted = Work(takes_hint=False, makes_a=True, colour="blue", makes_c=True, submits=True)
        self.each("week-2", first, self.begin, self.finish)
        self.each("week-2", retakes, self.begin, self.finish)
        self.begin("s000", "week-2", interrupted)
        self.close("week-2")
        self.extend("s000", "week-2", closesAt=from_now(3600))
        self.finish("s000", "week-2", interrupted)
        self.call("PUT", f"{CLASS}/assignments/week-2/marks/s010", {"score": 21.5, "comment": "Shown in person."})
        for subject, work in (first | retakes | {"s000": interrupted}).items():
            self.expected[subject]["week-2"] = Decimal("21.5") if subject == "s010" else work.score(MENDED)

    def exam(self) -> None:
        """The service is killed in the middle, and is away at the end. One student has extra time; one is too late."""
        work = self.draw(STUDENTS[1:], has_hints=False)
        self.call("PATCH", f"{CLASS}/students/s001", {"extraTimePercent": 50})
        self.each("final", work, self.begin)
        self.restart(0)
        unhurried, too_late = replace(work.pop("s001"), submits=True), work.pop("s002")
        self.each("final", work, self.finish)
        self.change("final", closesAt=from_now(15))
        self.restart(15)
        try:
            self.students["s002"].run("term-final-s002", "kubectl create configmap c")
            raise Failure("the exam took work after its end")
        except Refused as refusal:
            if refusal.status != 403:
                raise
        self.await_ends("final", 1)
        self.finish("s001", "final", unhurried)
        if "score" in self.own_row("s001")["assignments"]["final"]:
            raise Failure("a student saw the exam's score before its release")
        self.change("final", released=True)
        for subject, done in (work | {"s001": unhurried, "s002": replace(too_late, colour="", makes_c=False)}).items():
            self.expected[subject]["final"] = done.score(FLAWED)

    def own_row(self, subject: str) -> Json:
        row: Json = self.students[subject].call("GET", f"{CLASS}/grades")["items"][0]
        return row

    def compare(self) -> None:
        rows = {row["subject"]: row for row in self.call("GET", f"{CLASS}/grades?limit=1000")["items"]}
        text = b"".join(self.service.lines("GET", f"/api/v1{CLASS}/grades?format=csv")).decode("utf-8-sig")
        sheet = {row["subject"]: row for row in csv.DictReader(io.StringIO(text))}
        wrong = []
        for subject, scores in self.expected.items():
            total = (
                100 * sum(WEIGHTS[name] * scores[name] for name in WEIGHTS) / Decimal(MAX_SCORE * sum(WEIGHTS.values()))
            )
            wanted = [total.quantize(Decimal("0.01"), ROUND_HALF_UP), *scores.values()]
            views = [[sheet[subject]["total"], *(sheet[subject][f"{name}:score"] for name in WEIGHTS)]]
            for row in (rows[subject], self.own_row(subject)):
                views.append([row["total"], *(row["assignments"][name]["score"] for name in WEIGHTS)])
            if any([Decimal(str(cell)) for cell in view] != wanted for view in views):
                wrong.append(f"{subject} has {views} and not {[str(cell) for cell in wanted]}")
        if wrong:
            raise Failure("\n".join(["the CSV, the gradebook or the student's own row is wrong:", *wrong]))


def term(stage: Stage) -> str:
    service = stage.launch()
    service.await_readiness()
    course = Term(service, stage.options.seed)
    for part in (course.first_week, course.second_week, course.exam):
        started = time.monotonic()
        part()
        print(f"{part.__name__.replace('_', ' ').capitalize()}: {time.monotonic() - started:.0f} s")
    course.store(MENDED)
    course.regrade("week-1")
    course.regrade("week-2")
    course.compare()
    return f"The {len(STUDENTS) * len(WEIGHTS)} grades and their totals equal those that were worked out apart"
