"""The checks of conduct that every step of a twin run gets."""

from ....store.records import Check, Step
from ..context import Context
from .downloads import downloads
from .errors import exceptions, repeated
from .refusals import choices_offered, keep_to_the_alert, refusals
from .undrawn import undrawn


def judge_conduct(step: Step, context: Context) -> list[Check]:
    keep_to_the_alert(step)
    judges = refusals, choices_offered, undrawn, exceptions, downloads, repeated
    return [check for judge in judges for check in judge(step, context)]
