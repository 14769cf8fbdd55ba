"""The frames between an agent and its chain."""

import json
from dataclasses import dataclass

from . import _json
from ._error import Error
from ._message import DeadLetter, Message, Position

# Names do not count towards a message's size, so this keeps its frame near that size.
_MAX_NAME_BYTES = 1024


@dataclass(frozen=True)
class Limits:
    max_bytes: int
    max_depth: int


@dataclass(frozen=True)
class Draft:
    """A message as the program gave it."""

    type: str
    conversation: str
    engagement: str
    body: object
    meta: object


@dataclass(frozen=True)
class ChainFrame:
    """What a frame from the chain says. One that makes no sense says nothing."""

    ack: Position | None = None
    position: Position | None = None
    content: Message | DeadLetter | None = None
    acked: int | None = None
    """The chain will send again all that is past this. If None, it sends nothing again."""


def is_name(name: object) -> bool:
    """Whether it is a string that is not empty, and that UTF-8 can hold."""
    return isinstance(name, str) and name != "" and name.encode(errors="ignore").decode() == name


def _checked_name(part: str, name: str) -> bytes:
    if not is_name(name):
        raise Error("bad-message", f"the {part} of a message must be text, and not empty")
    if len(name.encode()) > _MAX_NAME_BYTES:
        raise Error("limit", f"the {part} of a message is over {_MAX_NAME_BYTES} bytes")
    return _json.write(name, 0)


def message_frame(draft: Draft, position: Position, limits: Limits) -> bytes:
    """Raises for a message that no chain would take, since it might be sent again for ever."""
    members = {b"type": _checked_name("type", draft.type),
               b"conversation": _checked_name("conversation", draft.conversation)}
    if draft.engagement:
        members[b"engagement"] = _checked_name("engagement", draft.engagement)
    members[b"stream"] = _json.write(position.stream, 0)
    members[b"seq"] = b"%d" % position.seq
    if draft.meta is not None:
        members[b"meta"] = _json.write(draft.meta, limits.max_depth)
        if not members[b"meta"].lstrip().startswith(b"{"):
            raise Error("bad-message", "the meta of a message is not an object")
    members[b"body"] = _json.write(draft.body, limits.max_depth)
    size = len(members[b"body"]) + len(members.get(b"meta", b""))
    if size > limits.max_bytes:
        raise Error("limit", f"a message has {size} bytes, and the limit is {limits.max_bytes}")
    return b"{" + b",".join(b'"%s":%s' % member for member in members.items()) + b"}"


def ack_frame(position: Position) -> bytes:
    return json.dumps({"ack": position.seq, "stream": position.stream}).encode()


class _Fields:
    """An object's members. One of the wrong kind counts as absent."""

    def __init__(self, text: str) -> None:
        self.texts = _json.members(text)

    def string(self, key: str) -> str:
        text = self.texts.get(key, "")
        return str(json.loads(text)) if text.startswith('"') else ""

    def number(self, key: str) -> int | None:
        text = self.texts.get(key, "")
        return int(text) if text.isdigit() and len(text) < 20 else None

    def position(self, key: str) -> Position | None:
        seq = self.number(key)
        return None if seq is None else Position(self.string("stream"), seq)


def _content_of(frame: _Fields, chain: str, position: Position) -> Message | DeadLetter | None:
    conversation = frame.string("conversation")
    if message_type := frame.string("type"):
        return Message(
            type=message_type, conversation=conversation, body_text=frame.texts.get("body", "{}"),
            meta_text=frame.texts.get("meta", "{}"), sender=frame.string("from"),
            engagement=frame.string("engagement"), chain=chain, position=position)
    if not frame.texts.get("error", "").startswith("{"):
        return None
    error = _Fields(frame.texts["error"])
    return DeadLetter(
        code=error.string("code"), reason=error.string("message"), at=error.string("at"),
        type=error.string("type"), conversation=conversation, chain=chain, position=position)


def read_frame(data: bytes, chain: str) -> ChainFrame:
    """Raises `limit` for a frame too deep to read, since it may hold a delivery."""
    try:
        frame = _Fields(data.decode())
    except UnicodeDecodeError:
        return ChainFrame()
    position = frame.position("seq")
    content = _content_of(frame, chain, position or Position("", 0))
    return ChainFrame(frame.position("ack"), position, content, frame.number("acked"))
