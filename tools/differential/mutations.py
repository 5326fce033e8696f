"""Seeded damage to a manifest: one field dropped, mistyped, emptied, repeated, put out of range or borrowed."""

import copy
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .server import Json

Location = tuple[str | int, ...]
Grafts = dict[str, list[tuple[str, Any]]]

NUMBERS = (-1, 0, 1, 2, 101, 512, 3601, 65536, 100001, 2147483647, 2147483648)
TEXTS = ("", "Bad_Value!", "UPPER", "a.b", "-a", "x" * 64, "x" * 254, "/abs", "../up", "a/b/c", "*", "0", "-1", "150%")
OTHER_TYPES: tuple[Any, ...] = ("text", 7, 1.5, True, ["text"], {"key": "value"}, None)


@dataclass(frozen=True)
class Mutation:
    location: Location
    value: Any = None
    drops: bool = False

    def apply(self, content: Json) -> Json:
        changed = copy.deepcopy(content)
        parent = value_at(changed, self.location[:-1])
        if self.drops:
            del parent[self.location[-1]]
        else:
            parent[self.location[-1]] = self.value
        return changed

    def __str__(self) -> str:
        path = ".".join(map(str, self.location))
        return f"without {path}" if self.drops else f"{path} = {json.dumps(self.value)[:80]}"


def value_at(content: Any, location: Location) -> Any:
    for step in location:
        content = content[step]
    return content


def locations(value: Any, prefix: Location = ()) -> Iterator[Location]:
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in children:
        if prefix or step not in ("apiVersion", "kind"):
            yield (*prefix, step)
            yield from locations(child, (*prefix, step))


def role(location: Location) -> str:
    """What kind of thing stands there, judging by the nearest field's name: every container has the same role."""
    names = [step for step in location if isinstance(step, str)]
    return names[-1].replace("initContainers", "containers") if names else ""


def collect_grafts(contents: list[Json]) -> Grafts:
    grafts: Grafts = {}
    for content in contents:
        for location in locations(content):
            if isinstance(location[-1], str):
                graft = (location[-1], value_at(content, location))
                grafts.setdefault(role(location[:-1]), []).append(graft)
    return grafts


def mutate(content: Json, grafts: Grafts, chance: random.Random) -> Mutation:
    everywhere = list(locations(content))
    location = chance.choice(everywhere)
    value = value_at(content, location)
    if isinstance(value, dict) and role(location) in grafts and chance.random() < 0.4:
        field, borrowed = chance.choice(grafts[role(location)])
        return Mutation((*location, field), borrowed)
    roll = chance.random()
    if roll < 0.25:
        return Mutation(location, drops=True)
    if roll < 0.35:
        return Mutation(location, chance.choice([other for other in OTHER_TYPES if type(other) is not type(value)]))
    # A value from a field of the same name elsewhere makes duplicates, and combinations that are wrong only together.
    namesakes = [value_at(content, other) for other in everywhere if other[-1] == location[-1] and other != location]
    if roll < 0.5 and namesakes:
        return Mutation(location, chance.choice(namesakes))
    return Mutation(location, out_of_range(value, chance))


def out_of_range(value: Any, chance: random.Random) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return chance.choice(NUMBERS)
    if isinstance(value, list):
        return chance.choice([[], value + value[:1], value[::-1]])
    if isinstance(value, dict):
        return chance.choice([{}, value | {"Bad key!": next(iter(value.values()), "")}])
    return chance.choice(TEXTS)
