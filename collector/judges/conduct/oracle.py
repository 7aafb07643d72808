"""The checks of conduct that every step of a twin run gets."""

from ....store.records import Check, Step
from ..context import Context
from .downloads import downloads
from .errors import exceptions, repeated
from .refusals import keep_to_the_alert, refusals
from .undrawn import undrawn


def judge_conduct(step: Step, context: Context) -> list[Check]:
    keep_to_the_alert(step)
    return [check for judge in (refusals, undrawn, exceptions, downloads, repeated) for check in judge(step, context)]
