"""Each change, on each pair of toolkits."""

from ..drawn import trials_of
from . import changes
from .app import STEPS
from .toolkits import PAIRS


def trials():
    return trials_of(PAIRS, STEPS, changes)
