"""The base of every schema: it takes input as people write it, and words pydantic's errors."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    GetJsonSchemaHandler,
    Tag,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from firecon.files.errors import InputError, quoted, suggestion

_GAPS = re.compile(r"[\s_-]+")
_UNKNOWN = "\0"  # joins an unknown key to its suggestion on the way through pydantic


def as_key(text: str) -> str:
    """`Fire control`, `fire-control` and `FIRE_CONTROL` are one key."""
    return _GAPS.sub("_", text.strip().casefold())


def as_lookup(name: str) -> str:
    """A name without the case, spacing and punctuation that people vary."""
    return re.sub(r"[\s_.'\u2018\u2019`-]", "", unicodedata.normalize("NFKC", name).casefold())


def _text(longest: int, required: bool) -> Callable[[str], str]:
    def tidy(text: str) -> str:
        text = " ".join(unicodedata.normalize("NFC", text).split())
        if len(text) > longest:
            raise ValueError(f"is over the limit of {longest} characters")
        if re.search(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", text):
            raise ValueError("holds a control character")
        if required and not text:
            raise ValueError("is empty")
        return text

    return tidy


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    return value


def listed(value: object) -> object:
    """One value is a list of one."""
    return value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class _Choice(AfterValidator):
    words: tuple[str, ...] = ()

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return {"enum": list(self.words)}


def one_of(*words: str) -> AfterValidator:
    """Text that is one of these words, in any case and spacing."""
    by_key = {as_key(word): word for word in words}

    def choose(text: str) -> str:
        if as_key(text) not in by_key:
            raise ValueError(f"{quoted(text)} is not known{suggestion(text, words)}")
        return by_key[as_key(text)]

    return _Choice(choose, words)


Name = Annotated[str, AfterValidator(_text(120, required=True))]
Label = Annotated[str, AfterValidator(_text(120, required=False))]
Prose = Annotated[str, AfterValidator(_text(2000, required=False))]
Whole = Annotated[int, BeforeValidator(_no_boolean)]
Real = Annotated[float, BeforeValidator(_no_boolean)]

# For a key that takes a word or numbers, so that only the one meant is complained of.
WORD = Tag("[word]")
NOT_WORD = Tag("[not word]")
WORD_OR_NOT = Discriminator(
    lambda value: WORD.tag if isinstance(value, str) and not value.isdigit() else NOT_WORD.tag
)

Steps = tuple[str | int, ...]
Fault = tuple[Steps, str]  # a place and a cause


# For each kind of file, the steps from format 1 to 2, from 2 to 3, and so on. A step edits the keys
# as they were written, so it must allow for any spelling and for damage. A format that only adds
# keys has None for its step.
UPGRADES: dict[str, list[Callable[[dict[str, Any]], None] | None]] = {
    **{kind: [] for kind in ("ship", "fleet", "scenario", "rules", "club format")},
    "campaign": [],
    "campaign state": [],
    "record": [None, None],
}


class UnknownFormat(InputError, ValueError):
    """As a `ValueError`, pydantic can give it a place."""


def upgraded(kind: str, data: dict[str, Any], source: str = "") -> dict[str, Any]:
    """A file's keys in the latest format. A file that states none is in the first."""
    key = next((key for key in data if as_key(str(key)) == "format"), "format")
    number = re.fullmatch(r"(\d{1,9})(\.0)?", str(data.get(key, 1)).strip())
    if number is None:
        raise UnknownFormat(source, "format: should be a whole number")
    version, latest = int(number[1]), len(UPGRADES[kind]) + 1
    if not 1 <= version <= latest:
        cause = f"is {version}, and this Firecon reads format {latest}; upgrade Firecon"
        raise UnknownFormat(source, f"format: {cause}")
    for step in filter(None, UPGRADES[kind][version - 1 :]):
        data = deepcopy(data) | {key: latest}
        step(data)
    return data


class Form(BaseModel):
    """A table in a file. Keys may be in any case; unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)
    spellings: ClassVar[Mapping[str, str]] = {}
    advice: ClassVar[Mapping[str, str]] = {}  # for keys that people expect it to have
    file_kind: ClassVar[str] = ""  # its key in UPGRADES, if it is a whole file

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        keys = upgraded(cls.file_kind, data) if cls.file_kind else data
        known = _keys_of(cls)
        tidy: dict[str, object] = {}
        for count, (written, value) in enumerate(keys.items()):
            key = written if written in known else as_key(str(written))
            key = cls.spellings.get(key, key)
            if key in tidy:
                raise ValueError(f"{quoted(key)} is given twice")
            if key in cls.advice:
                key = f"{written}{_UNKNOWN}; {cls.advice[key]}"
            elif key not in known:
                key = f"{written}{_UNKNOWN}{suggestion(key, known) if count < 50 else ''}"
            tidy[key] = value
        return tidy


@cache
def _keys_of(form: type[Form]) -> dict[str, None]:
    return dict.fromkeys(field.alias or name for name, field in form.model_fields.items())


class FileForm(Form):
    """The top table of a file. Its keys are upgraded before they are read."""

    format: Whole = 1


FormT = TypeVar("FormT", bound=Form)

_WORDS = {
    "missing": "is missing",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_type": "should be a number",
    "float_parsing": "should be a number",
    "finite_number": "should be a number",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "string_type": "should be text in quotes",
    "list_type": "should be a list in [ ]",
    "tuple_type": "should be a list in [ ]",
    "dict_type": "should be a table",
    "model_type": "should be a table",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be {ge} or more",
    "less_than_equal": "is over the limit of {le}",
    "too_long": "holds more than the limit of {max_length}",
    "too_short": "should hold at least {min_length}",
    "value_error": "{error}",
}


def place(*steps: str | int) -> str:
    """A place in a file, with list items counted from 1: `sides[2].units[1].design`."""
    text = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps)
    return text.removeprefix(".")


def _fault(error: ErrorDetails) -> Fault:
    steps = [step for step in error["loc"] if step not in (WORD.tag, NOT_WORD.tag, "[key]")]
    if error["type"] == "extra_forbidden":
        key, _, hint = str(steps.pop()).rpartition(_UNKNOWN)
        cause = f"{quoted(key)} is not a key here{hint}"
    elif error["type"] in _WORDS:
        cause = _WORDS[error["type"]].format(**error.get("ctx", {}))
    else:
        cause = error["msg"]
    return tuple(steps), cause


def faults_of(error: ValidationError) -> list[Fault]:
    return [_fault(detail) for detail in error.errors(include_url=False, include_input=False)]


def fault_text(steps: Steps, cause: str) -> str:
    return f"{place(*steps)}: {cause}" if steps else cause


def problems(error: ValidationError) -> list[str]:
    return [fault_text(*fault) for fault in faults_of(error)]


def fill(form: type[FormT], data: object, source: str, **context: Any) -> FormT:
    """Validate data, or raise an `InputError` with every problem in it."""
    try:
        return form.model_validate(data, context=context)
    except ValidationError as error:
        raise InputError(source, *problems(error)) from None
