"""The list of cases, and what they judge answers with."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ..replica import PATIENCE_SECONDS, Failure, Refused, Replica, Unanswered

MEBIBYTE = 1 << 20

Case = Callable[[Replica], str]
CASES: dict[str, Case] = {}


def case(function: Case) -> Case:
    """The function acts in the admin's tenant, raises `Failure` if it must, and says what happened."""
    CASES[function.__name__.replace("_", " ")] = function
    return function


def outcome(call: Callable[[], object], *accepted: int) -> str:
    """What became of a call, which may be refused with one of these statuses and must then say why."""
    try:
        call()
    except (Refused, Unanswered) as refusal:
        if refusal.status not in accepted or not refusal.detail:
            raise Failure(f"expected a refusal with {accepted}, and got {refusal}") from refusal
        return f"{refusal.status} {refusal.detail}"
    return "done"


def tally(outcomes: Iterable[str]) -> str:
    return "; ".join(f"{count} x {text}" for text, count in Counter(outcomes).most_common())


def require(holds: bool, finding: str) -> str:
    if not holds:
        raise Failure(finding)
    return finding


@contextlib.contextmanager
def names(service: Replica, prefix: str, count: int) -> Iterator[list[str]]:
    """Names for labs, which are deleted afterwards."""
    chosen = [f"{prefix}-{index}" for index in range(count)]
    try:
        yield chosen
    finally:
        for name in chosen:
            outcome(partial(service.call, "DELETE", f"/simulations/{name}", None, PATIENCE_SECONDS), 404)


@contextlib.contextmanager
def new_lab(service: Replica, prefix: str, **fields: object) -> Iterator[str]:
    with names(service, prefix, 1) as (lab,):
        service.create(lab, **fields)
        yield lab


def at_once(count: int, call: Callable[[int], object], *accepted: int) -> list[str]:
    """The outcome of each of that many calls, which are given their numbers."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda number: outcome(partial(call, number), *accepted), range(count)))


def fill(service: Replica, lab: str, config_maps: int) -> None:
    """Each holds 900 kB that hardly compresses."""
    script = f"""set -e
        for n in $(seq {config_maps}); do
          head -c 675000 /dev/urandom | base64 -w0 > part
          kubectl create configmap part-$n --from-file=part
          sleep 1
        done"""
    result = service.run(lab, script)
    require(result["exitCode"] == 0 or "quota" in result["stderr"], f"{lab} was not filled: {result['stderr']}")
