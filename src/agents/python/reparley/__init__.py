"""An agent's client for its Reparley chains: it resends, acknowledges and drops duplicates."""

from ._client import Client
from ._error import Error
from ._json import Raw
from ._message import DeadLetter, Message, Position

__all__ = ["Client", "DeadLetter", "Error", "Message", "Position", "Raw"]
