"""What a client receives."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from . import _json


@dataclass(frozen=True)
class Position:
    """A place in a numbered stream."""

    stream: str
    seq: int


@dataclass(frozen=True, kw_only=True)
class Message:
    """A delivery: one message of the agent's protocol."""

    type: str
    conversation: str
    body_text: str = "{}"
    """The body as it came. `Raw(body_text)` sends it on byte for byte."""
    meta_text: str = "{}"
    sender: str = ""
    """The role that sent it."""
    engagement: str = ""
    chain: str = ""
    """The name given to `connect`, or "" for the client's first chain."""
    position: Position = Position("", 0)
    """The same if it is delivered again."""

    @cached_property
    def body(self) -> Any:
        """The body's value, in which a number is an `int` or a `Decimal` and never a `float`."""
        return _json.read(self.body_text)

    @cached_property
    def meta(self) -> dict[str, Any]:
        """The headers."""
        headers: dict[str, Any] = _json.read(self.meta_text)
        return headers


@dataclass(frozen=True, kw_only=True)
class DeadLetter:
    """The report that a message of this agent, or one that it caused, will not arrive."""

    code: str
    """Such as "guard-violated"."""
    reason: str = ""
    at: str = ""
    """The role whose chain refused it."""
    type: str = ""
    conversation: str = ""
    chain: str = ""
    position: Position = Position("", 0)
