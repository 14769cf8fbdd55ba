"""Where a chain listens and what it takes to be let in, from the options or the environment."""

import os
import re
from dataclasses import dataclass, field

import zmq

from ._error import Error

_SECRET_VARIABLE = "REPARLEY_AGENT_SECRET"
_Z85 = ("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        ".-:+=^!/*?&<>()[]{}@%$#")


@dataclass(frozen=True)
class Keys:
    """What a CURVE client needs, each as 40 characters of Z85."""

    chain: bytes
    secret: bytes = field(repr=False)
    own: bytes


def _variable_for(variable: str, chain: str) -> str:
    return f"{variable}_{re.sub('[^A-Z0-9]', '_', chain.upper())}" if chain else variable


def _given_or_set(given: str | bytes | None, variable: str) -> str:
    """Without the blanks and the line end that come along from a file."""
    text = given.decode(errors="replace") if isinstance(given, bytes) else given
    return (text or os.environ.get(variable) or "").strip(" \t\r\n\ufeff")


def address_of(chain: str, address: str | None) -> str:
    variable = _variable_for("REPARLEY_AGENT", chain)
    if not address and variable == _SECRET_VARIABLE:
        raise Error("no-address",
                    f"give the address of the chain `{chain}`, since {variable} is a key")
    if address := _given_or_set(address, variable):
        return address
    raise Error("no-address",
                f"{variable} is not set; set it to the address where this agent's chain listens, "
                "such as tcp://127.0.0.1:7001, or let `reparley run` start the agent")


def _is_key(key: str) -> bool:
    digits = [_Z85.find(character) for character in key]
    if len(digits) != 40 or -1 in digits:
        return False
    words = (sum(digits[at + i] * 85 ** (4 - i) for i in range(5)) for at in range(0, 40, 5))
    return all(word < 2**32 for word in words)


def _checked_key(key: str, option: str, variable: str) -> bytes:
    """Quotes neither key, since the two may have been swapped."""
    if not key:
        raise Error("bad-key",
                    f"one key is given, and CURVE needs two; give `{option}` or set {variable}")
    if not _is_key(key):
        raise Error("bad-key",
                    f"`{option}` (or {variable}) is not a key, which is 40 characters of Z85")
    return key.encode()


def keys_of(
        chain: str, chain_key: str | bytes | None, secret_key: str | bytes | None) -> Keys | None:
    chain_variable = _variable_for("REPARLEY_CHAIN_KEY", chain)
    chain_text = _given_or_set(chain_key, chain_variable)
    secret_text = _given_or_set(secret_key, _SECRET_VARIABLE)
    # The secret in the environment may be there for another of the agent's chains.
    has_own_secret = secret_key if chain else secret_text
    if not chain_text and not has_own_secret:
        return None
    public = _checked_key(chain_text, "chain_key", chain_variable)
    secret = _checked_key(secret_text, "secret_key", _SECRET_VARIABLE)
    if not zmq.has("curve"):
        raise Error("bad-key", "keys are given, and this build of ZeroMQ has no CURVE")
    return Keys(public, secret, zmq.curve_public(secret))
