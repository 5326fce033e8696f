"""Samples, and how they are printed."""

import math
import re
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

MIB = 1024 * 1024


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def percentile(samples: Sequence[float], percent: float) -> float:
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def resident_mib(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def show(label: str, samples: Sequence[float], unit: str) -> None:
    """Prints the median, and the 10th and 90th percentiles: with under ten samples, the least and the greatest."""
    spread = f" ({percentile(samples, 10):.2f} to {percentile(samples, 90):.2f}, n={len(samples)})"
    print(f"{label}: {statistics.median(samples):.2f} {unit}{spread if len(samples) > 1 else ''}", flush=True)


def show_ratio(label: str, above: Sequence[float], below: Sequence[float]) -> None:
    """Prints the ratio of the medians, and the widest range that the two spreads allow."""
    if not above or not below:
        print(f"{label}: not measured, as --reference was not given", flush=True)
        return
    low = percentile(above, 10) / percentile(below, 90)
    high = percentile(above, 90) / percentile(below, 10)
    spread = f" ({low:.2f} to {high:.2f})" if low != high else ""
    print(f"{label}: {statistics.median(above) / statistics.median(below):.2f}{spread}", flush=True)
