"""Checking config, pack and spec files against their models."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from ...store.errors import InputError

Model = TypeVar("Model", bound=BaseModel)
Texts = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Strict(BaseModel):
    """A misspelt key is an error: ignoring it would silently weaken a check."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                close = get_close_matches(str(key).lower(), known, 1)
                hint = f"Did you mean `{close[0]}`?" if close else f"The keys here are {', '.join(known)}."
                raise ValueError(f"`{key}` is not a known key. {hint}")
        if isinstance(data, dict):  # a list or table whose entries are all commented out
            empty = [name for name, field in cls.model_fields.items() if field.default in ([], {})]
            return {key: value for key, value in data.items() if value != "" or key not in empty}
        return data


def validated(model: type[Model], data: Any, path: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        lines = []
        for problem in error.errors():
            place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
            message = problem["msg"].removeprefix("Value error, ").replace("Field required", "is missing. Add it.")
            lines.append(": ".join(filter(None, (str(path), place, message))))
        raise InputError("\n".join(lines)) from None
