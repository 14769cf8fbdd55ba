"""What has come from the chain, on its way from arriving to being acknowledged."""

from collections import deque

from ._frames import ChainFrame
from ._message import DeadLetter, Message, Position

_ACK_INTERVAL = 0.001


class Inbox:
    """Acknowledges an arrival once the program has finished with it, and all that the program had
    sent by then is stored. A crash before that has it delivered again."""

    def __init__(self) -> None:
        self._stream = ""  # The chain's. The next three are numbers in it.
        self._seen = 0
        self._settled = 0
        self._acknowledged = 0
        self._next_ack_time = 0.0
        self._arrived: deque[Message | DeadLetter] = deque()
        self._taken = 0
        self._unfinished: deque[tuple[int, int]] = deque()  # A seq, and how many had arrived.
        self._finished: deque[tuple[int, int]] = deque()  # A seq, and what must be stored first.

    def has_arrivals(self) -> bool:
        return bool(self._arrived)

    def add(self, frame: ChainFrame) -> None:
        """Drops a duplicate, and a frame after a gap that the chain is going to fill.

        A numbered frame with no content known to us only fills its place.
        """
        if frame.position and not self._admit(frame.position, frame.acked):
            return
        if frame.content:
            self._arrived.append(frame.content)
        if frame.position:
            self._unfinished.append((frame.position.seq, self._taken + len(self._arrived)))

    def _admit(self, position: Position, acked: int | None) -> bool:
        if position.stream != self._stream:
            self._stream = position.stream
            self._seen = self._settled = self._acknowledged = 0
            self._unfinished.clear()
            self._finished.clear()
        # A chain sends again what it has no acknowledgement for, so ours may have been lost.
        if position.seq > 0:
            self._acknowledged = min(self._acknowledged, position.seq - 1)
        overtakes = acked is not None and position.seq > max(self._seen, acked) + 1
        if position.seq <= self._seen or overtakes:
            return False
        self._seen = position.seq
        return True

    def take(self) -> Message | DeadLetter:
        self._taken += 1
        return self._arrived.popleft()

    def finish(self, sent: int) -> None:
        """The program has finished with all that it took, and has sent `sent` messages."""
        while self._unfinished and self._unfinished[0][1] <= self._taken:
            self._finished.append((self._unfinished.popleft()[0], sent))

    def release(self, stored: int) -> None:
        """Notes that this many of the program's messages are stored."""
        while self._finished and self._finished[0][1] <= stored:
            self._settled = self._finished.popleft()[0]

    def ack_due(self) -> Position | None:
        return Position(self._stream, self._settled) if self._settled > self._acknowledged else None

    def ack_can_wait(self, now: float) -> bool:
        """While the program is quick and has more to take, one acknowledgement does for many."""
        return self.has_arrivals() and now < self._next_ack_time

    def mark_acknowledged(self, ack: Position, now: float) -> None:
        self._acknowledged = ack.seq
        self._next_ack_time = now + _ACK_INTERVAL
