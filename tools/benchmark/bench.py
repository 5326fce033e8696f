"""What the rows of one run share."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .reference import Reference, start_reference
from .service import Service, start_service


@dataclass(frozen=True)
class Bench:
    command: list[str]
    reference_script: Path | None
    port: int
    repeats: int
    scale: float
    warmth: float
    cleanup: ExitStack

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def warm_up(self, count: int) -> int:
        return max(1, round(count * self.warmth))

    @cached_property
    def _shared(self) -> Service:
        return self.cleanup.enter_context(start_service(self.command, self.port, {}))

    @contextmanager
    def service(self) -> Iterator[Service]:
        """The process that most rows use, so that it stays warm. Each finds it without labs."""
        yield self._shared
        while labs := self._shared.call("GET", "/simulations")["items"]:
            for lab in labs:
                self._shared.delete(lab["name"])

    def own_service(self, **settings: str) -> AbstractContextManager[Service]:
        return start_service(self.command, self.port + 2, settings)

    @contextmanager
    def reference(self, nodes: int) -> Iterator[Reference]:
        assert self.reference_script
        with start_reference(self.reference_script, self.port + 4, nodes) as reference:
            yield reference

    def reference_runs(self, count: int) -> range:
        """None when there is no script."""
        return range(count if self.reference_script else 0)
