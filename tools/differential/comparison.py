"""Compares two answers, leaving out what each server chooses at random or takes from its clock."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .server import Answer

ASPECTS = ("verdict", "message", "object", "warnings")

# KubeSim adds this warning on purpose, to kinds that it stores but does not act on.
INERT = "is stored but has no effect"

VOLATILE_FIELDS = frozenset(("resourceVersion", "managedFields"))
VOLATILE_TEXTS = (
    (re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z"), "<time>"),
    (re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"), "<uid>"),
    (re.compile(r"(?<=kube-api-access-)[a-z0-9]{5}"), "<id>"),
    (re.compile(r"\b10\.(9[6-9]|10[0-9]|11[01])\.[0-9]+\.[0-9]+\b"), "<cluster-ip>"),
    (re.compile(r"(?<=[nN]odePort\": )3[0-2][0-9]{3}\b"), '"<node-port>"'),
)


def steady(value: Any) -> Any:
    text = json.dumps(without_volatile_fields(value))
    for pattern, placeholder in VOLATILE_TEXTS:
        text = pattern.sub(placeholder, text)
    return json.loads(text)


def without_volatile_fields(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_volatile_fields(child) for key, child in value.items() if key not in VOLATILE_FIELDS}
    return [without_volatile_fields(item) for item in value] if isinstance(value, list) else value


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in sorted(expected.keys() | actual.keys()):
            yield from differences(expected.get(key, "<absent>"), actual.get(key, "<absent>"), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(pair[0], pair[1], f"{path}[{index}]")
    elif expected != actual:
        yield f"{path}\n  reference: {show(expected)}\n  candidate: {show(actual)}"


def show(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def compare(reference: Answer, candidate: Answer) -> dict[str, list[str]]:
    """The differences in each aspect that applies. Past a verdict that differs, there is nothing to compare."""
    if reference.accepted != candidate.accepted:
        return {"verdict": list(differences(summary(reference), summary(candidate)))}
    if not reference.accepted:
        return {"verdict": [], "message": list(differences(summary(reference), summary(candidate)))}
    return {
        "verdict": [],
        "object": list(differences(steady(reference.body), steady(candidate.body))),
        "warnings": list(differences(reference.warnings, [text for text in candidate.warnings if INERT not in text])),
    }


def summary(answer: Answer) -> str:
    return "accepted" if answer.accepted else f"{answer.code} {steady(answer.body.get('message'))}"
