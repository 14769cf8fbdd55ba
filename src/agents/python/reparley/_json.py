"""JSON that rounds no number. The standard module would read 19.90 as a float."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

from ._error import Error

# Python refuses to make an `int` of more than 4,300 digits, because that takes quadratic time.
_MOST_DIGITS = 4000


@dataclass(frozen=True)
class Raw:
    """JSON text, to be sent byte for byte as a body, as headers or as a part of either."""

    text: str


def _integer(text: str) -> int | Decimal:
    return int(text) if len(text) <= _MOST_DIGITS else Decimal(text)


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number of JSON")


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(members)
    if len(result) < len(members):
        raise ValueError("an object has a key twice")
    return result


_READER = json.JSONDecoder(
    parse_int=_integer, parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=_object)
# These two make nothing of a number, and so take any.
_CHECKER = json.JSONDecoder(
    parse_int=len, parse_float=len, parse_constant=_no_constant, object_pairs_hook=_object)
_SKIPPER = json.JSONDecoder(parse_int=len, parse_float=len)
_quoted = json.JSONEncoder(ensure_ascii=False).encode

_KEY = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*')


def _too_deep() -> Error:
    return Error("limit", "a value is nested too deep")


def read(text: str, reader: json.JSONDecoder = _READER) -> Any:
    """The value of `text`, with a `Decimal` for each number that is not an `int`."""
    try:
        return reader.decode(text)
    except ValueError as error:
        raise Error("bad-json", f"a text is not JSON: {error}") from None
    except InvalidOperation:
        raise Error("limit", "a number's exponent is too large for a Decimal") from None
    except RecursionError:
        raise _too_deep() from None


def members(text: str) -> dict[str, str]:
    """The text of each member of an object. Empty for anything else."""
    found: dict[str, str] = {}
    end = 0
    try:
        while key := _KEY.match(text, end):
            _, end = _SKIPPER.raw_decode(text, key.end())
            found[json.loads(key[1])] = text[key.end():end]
    except ValueError:
        return {}
    except RecursionError:
        raise _too_deep() from None
    return found if text[end:].strip() == "}" else {}


def write(value: object, max_depth: int) -> bytes:
    """Raises `bad-json`, or `limit` past `max_depth` lists and objects."""
    try:
        return _text_of(value, max_depth).encode()
    except UnicodeEncodeError:
        raise Error("bad-json", "a string holds a lone surrogate, which UTF-8 cannot") from None
    except RecursionError:
        raise _too_deep() from None


def _text_of(value: object, depth_left: int) -> str:
    if value is None or isinstance(value, (bool, str)):
        return _quoted(value)
    if isinstance(value, (int, float, Decimal)):
        return _number(value)
    if isinstance(value, Raw):
        write(read(value.text, _CHECKER), depth_left)  # Holds it to the rules of any other value.
        return value.text
    if not isinstance(value, (Mapping, list, tuple)):
        raise Error("bad-json", f"JSON has nothing like a `{type(value).__name__}`")
    if depth_left <= 0:
        raise _too_deep()
    if not isinstance(value, Mapping):
        return "[" + ",".join([_text_of(element, depth_left - 1) for element in value]) + "]"
    if not all(isinstance(key, str) for key in value):
        raise Error("bad-json", "the keys of an object must be strings")
    texts = [f"{_quoted(key)}:{_text_of(member, depth_left - 1)}" for key, member in value.items()]
    return "{" + ",".join(texts) + "}"


def _number(value: int | float | Decimal) -> str:
    number = Decimal(float.__repr__(value) if isinstance(value, float) else value)
    if not number.is_finite():
        raise Error("bad-json", f"{value} is not a number of JSON")
    # `str` would turn 0.00000001 into 1E-8, and "f" would spell out 1E+999999.
    is_plain = -_MOST_DIGITS <= int(number.as_tuple().exponent) <= 0
    return format(number, "f") if is_plain else str(number)
