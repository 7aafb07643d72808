"""What a role can and cannot get. A refusal counts only when it is the API saying no to that role."""

from typing import NamedTuple

from .form import ANONYMOUS, SpecRule
from .formulas.evaluation import Trace
from .records import Scope
from .replies import ApiReply
from .values import Undecided

NOT_FOUND = (404, 410)
REFUSALS = (401, 403, *NOT_FOUND)


class Proof(NamedTuple):
    """How to tell that a role is signed in."""

    probe: str = ""  # a path that answers only then
    signs_in: bool = False  # had that failed, none of its requests would have been sent


def decide_access(rule: SpecRule, scope: Scope, proofs: dict[str, Proof], trace: Trace) -> str:
    """The breach, or nothing. Raises `Undecided`."""
    role, path = scope.reading.spec.role_for(rule), rule.can_get or rule.cannot_get
    reply, who = scope.get(role, scope.address(path)), role or "the account"
    trace.lines[reply.asked] = reply.status
    if reply.ok:
        if reply.moved_to and reply.text is not None:  # most likely a sign-in page
            raise reply.fault()
        if reply.barred:
            detail = f"{reply.asked} answered {reply.status}, with what may be a sign-in page or a refusal."
            raise Undecided(detail, fix="Check the role's sign-in, the path, and `url` under [api].")
        if reply.denies:
            raise reply.fault()
        if rule.can_get:
            return ""
        if reply.json in (None, [], {}) and not reply.text:
            fix = "If that is how it hides records, check it with a request as that role and `holds`."
            raise Undecided(f"{reply.asked} answered {reply.status}, with nothing in it.", fix=fix)
        return f"{who} can get {path}"
    if reply.status not in REFUSALS:
        raise reply.fault()
    _see_that_it_is_signed_in(role, reply.status, scope, proofs.get(role, Proof()))
    if rule.can_get:
        return f"{who} cannot get {path} ({reply.status})"
    _see_that_it_exists(reply, scope, trace)
    return ""


def _see_that_it_is_signed_in(role: str, status: int, scope: Scope, proof: Proof) -> None:
    """A dead token is refused everything, whatever the API's rules are."""
    each = scope.reading.spec.for_each
    if role == ANONYMOUS or (proof.signs_in and not proof.probe and status != 401):
        return
    fix = (
        f'Check its secrets, and name a path that it can always get: probe = "/me" under [roles.{role or "NAME"}.api].'
    )
    if not (path := proof.probe or (each and each.get)):
        raise Undecided(f"Nothing shows that {role or 'the account'} is signed in.", "precondition_unmet", fix)
    url = scope.address(path)
    if not (reply := scope.get(role, url)).ok or reply.text is not None or reply.denies:
        raise Undecided(
            f"Nothing shows that {role or 'the account'} is signed in. {reply.fault()}", "precondition_unmet", fix
        )
    if not proof.probe and scope.get(ANONYMOUS, url).ok:
        raise Undecided(f"Nothing shows that {role} is signed in: anyone can get {path}.", "precondition_unmet", fix)


def _see_that_it_exists(refused: ApiReply, scope: Scope, trace: Trace) -> None:
    """A misspelt path is refused too. Only someone who gets it can show that "not found" means "not for you"."""
    control = scope.get(scope.reading.spec.owner, refused.url)
    if control.status in NOT_FOUND or (refused.status in NOT_FOUND and (not control.ok or control.denies)):
        fix = "Check the path, and give the spec the `role` of someone who can get it."
        raise Undecided(f"Nothing shows that {refused.url} exists: {control.fault()}", fix=fix)
    trace.lines[control.asked] = control.status
