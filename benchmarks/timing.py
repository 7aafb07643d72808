"""What benchmarks share. Importing it also makes the tests' builders of trees, pages and phones importable."""

import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))


class Took(NamedTuple):
    wall: float
    cpu: float  # of this process and the children that it waited for

    def __str__(self):
        return f"{self.wall:.2f} s, {self.cpu:.2f} s of CPU"


def timed(work):
    started, used = time.perf_counter(), sum(os.times()[:4])
    work()
    return Took(time.perf_counter() - started, sum(os.times()[:4]) - used)
