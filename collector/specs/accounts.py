"""How each role presents itself to the API, from `[api]` and `[roles.NAME.api]`."""

import re
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field, model_validator

from ...store.errors import InputError
from ..cases.grammar import placeholders_in
from ..config.secrets import value_of
from ..config.settings import Config, Role, Secret
from ..config.validation import Strict, validated
from .form import ANONYMOUS, JsonPath
from .formulas.syntax import did_you_mean

CREDENTIAL = re.compile("auth|cookie|key|token|secret|sess|sid\\b|password", re.IGNORECASE)


class SignIn(Strict):
    post: str
    body: dict[str, Any] | None = Field(default=None, alias="json")
    form: dict[str, str] | None = None
    token: JsonPath | None = None  # without one, the session is the cookies that the reply sets

    @model_validator(mode="after")
    def _one_body(self) -> Self:
        if self.body is not None and self.form is not None:
            raise ValueError("send `json` or `form`, not both.")
        return self


class Access(Strict):
    headers: dict[str, str] = {}
    sign_in: SignIn | None = None
    probe: str = ""  # a path that answers only while the role is signed in


@dataclass
class Account:
    headers: dict[str, str]  # with placeholders
    sign_in: SignIn | None
    probe: str
    variables: dict[str, str]
    secrets: dict[str, Secret]

    def is_credential(self, header: str) -> bool:
        used = placeholders_in(self.headers[header])
        return bool(CREDENTIAL.search(header)) or any(name in self.secrets or name == "token" for name in used)

    @property
    def texts(self) -> list[str]:
        return [*self.headers.values(), repr(self.sign_in.model_dump(exclude={"token"})) if self.sign_in else ""]

    @property
    def identity(self) -> object:
        """Equal for two roles that the API cannot tell apart."""
        used = {name for text in self.texts for name in placeholders_in(text)}
        return self.texts, {name: self.secrets.get(name) or self.variables.get(name) for name in used}


def _access(data: dict[str, Any], config: Config, place: str) -> Access:
    try:
        return validated(Access, data, config.path)
    except InputError as error:
        raise InputError(str(error).replace(f"{config.path}: ", f"{config.path}: {place}: ")) from None


def account_of(config: Config, name: str) -> Account:
    """The empty name is the account of `[api]` itself."""
    assert config.api
    role = config.roles.get(name, Role())
    common = _access({"sign_in": config.api.sign_in or None}, config, "api")
    own = _access(role.api, config, f"roles.{name}.api")
    headers = {header.lower(): value for header, value in (*config.api.headers.items(), *own.headers.items())}
    sign_in = own.sign_in or common.sign_in
    variables, secrets = config.variables | role.variables, config.secrets | role.secrets
    account = Account({"accept": "application/json"} | headers, sign_in, own.probe, variables, secrets)
    if name == ANONYMOUS and not role.api:
        account.headers = {header: v for header, v in account.headers.items() if not account.is_credential(header)}
        account.sign_in = sign_in = None
    token = {"token"} if sign_in and sign_in.token else set()
    if token and not any("{token}" in value for value in account.headers.values()):
        account.headers["authorization"] = "Bearer {token}"
    for used in sorted({used for text in account.texts for used in placeholders_in(text)} - token):
        if used in secrets:
            value_of(used, secrets[used])
        elif used not in variables:
            hint = did_you_mean(used, [*variables, *secrets])
            where = f"[roles.{name}]" if name else "[variables] or [secrets], or give the spec a `role`"
            raise InputError(f"{config.path}: the API's {{{used}}} has no value.{hint} Define it under {where}.")
    return account
