"""The line to one chain."""

import zmq

from ._frames import Limits, ack_frame, read_frame
from ._inbox import Inbox
from ._outbox import Outbox
from ._socket import Socket

# So that a chain which never pauses cannot keep the program from its work.
_FRAMES_PER_READ = 256


class Line:
    """Moves frames between a socket and its two boxes, and never waits."""

    def __init__(self, name: str, limits: Limits, outbox: Outbox, socket: Socket) -> None:
        self.name = name
        self.limits = limits
        self.outbox = outbox
        self.socket = socket
        self.inbox = Inbox()
        self._has_gone_back = False

    def next_duty(self) -> float:
        """When `read` and `write` have work, though no frame has come."""
        return min(self.outbox.resend_time(), self.socket.retry_time)

    def watch(self, poller: zmq.Poller) -> None:
        self.socket.watch(poller, for_room=bool(self.outbox.due() or self.inbox.ack_due()))

    def read(self, now: float) -> None:
        for _ in range(_FRAMES_PER_READ):
            data = self.socket.try_receive()
            if data is None:
                break
            frame = read_frame(data, self.name)
            if frame.ack:
                self.outbox.acknowledge(frame.ack, now)
            self.inbox.add(frame)
        self.socket.check_admission(now)
        self._go_back_if_quiet(now)

    def _go_back_if_quiet(self, now: float) -> None:
        if now < self.outbox.resend_time():
            return
        # While the chain is away or not reading, copies would only pile up behind the last one.
        if not self.socket.is_backed_up():
            self.outbox.go_back()
            self._has_gone_back = True
        self.outbox.wait_longer(now)

    def write_ack(self, now: float) -> None:
        ack = self.inbox.ack_due()
        if ack and self.socket.try_send(ack_frame(ack)):
            self.inbox.mark_acknowledged(ack, now)

    def write_messages(self) -> None:
        while (frame := self.outbox.due()) and self.socket.try_send(frame, self._has_gone_back):
            self.outbox.mark_transmitted()
            self._has_gone_back = False
