"""ZeroMQ towards one chain."""

from __future__ import annotations

import contextlib
import math
import secrets
import sys

import zmq

from ._endpoint import Keys
from ._error import Error

_QUEUE = 4096
_PAUSE_AFTER_REFUSAL = 0.5

# A chain that has another key than we think just hangs up. So does one that dies just then, and a
# tunnel to one that is down, which is the likelier cause once the keys have worked. ZeroMQ tries
# about seven times a second.
_HANG_UPS_AT_FIRST = 20
_HANG_UPS_LATER = 400


class _Handshakes:
    """Tells from a socket's handshakes that the chain does not let the agent in.

    ZeroMQ says so only to a monitor, and goes on taking frames to send.
    """

    EVENTS = (zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_HANDSHAKE_FAILED_AUTH
              | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL | zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL)

    def __init__(self) -> None:
        self._refusal: str | None = None
        self._hang_ups = 0
        self._most_hang_ups = _HANG_UPS_AT_FIRST

    def note(self, event: int) -> None:
        if event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
            self._refusal = None
            self._hang_ups = 0
            self._most_hang_ups = _HANG_UPS_LATER
        elif event == zmq.EVENT_HANDSHAKE_FAILED_AUTH:
            self._refusal = "it does not accept this agent's key"
        elif event == zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL:
            self._refusal = "one of the two uses keys and the other does not"
        else:
            self._hang_ups += 1
        if self._hang_ups >= self._most_hang_ups:
            self._refusal = "it keeps hanging up, as it does when `chain_key` is not its public key"
            self._hang_ups = 0

    def take_refusal(self) -> str | None:
        refusal, self._refusal = self._refusal, None
        return refusal


class Socket:
    """A connecting DEALER that never blocks."""

    # Three options stay off on purpose. Heartbeats abort the process once a queue is full. A size
    # limit ends the connection for good. IMMEDIATE discards unread frames when the chain stops.
    def __init__(self, context: zmq.Context[zmq.Socket[bytes]], address: str, keys: Keys | None):
        self.address = address
        self.retry_time = math.inf
        self._keys = keys
        self._handshakes = _Handshakes()
        self._tracker: zmq.MessageTracker | None = None
        self._socket = context.socket(zmq.DEALER)
        self._socket.set(zmq.LINGER, 0)
        self._socket.set(zmq.SNDHWM, _QUEUE)
        self._socket.set(zmq.IPV6, address.startswith("tcp://["))
        if keys:
            self._socket.set(zmq.CURVE_SERVERKEY, keys.chain)
            self._socket.set(zmq.CURVE_SECRETKEY, keys.secret)
            self._socket.set(zmq.CURVE_PUBLICKEY, keys.own)
        self._monitor = self._start_monitor(context)
        try:
            self._socket.connect(address)
        except (zmq.ZMQError, UnicodeError) as error:
            self.close()
            raise Error("bad-address", f"cannot connect to {address!r} ({error}); "
                                       "an address reads tcp://127.0.0.1:7001") from None

    # An event that the monitor cannot take, being full or gone, would block ZeroMQ's own thread.
    def _start_monitor(self, context: zmq.Context[zmq.Socket[bytes]]) -> zmq.Socket[bytes]:
        address = f"inproc://handshakes-{secrets.token_hex(8)}"
        self._socket.monitor(address, _Handshakes.EVENTS)
        monitor = context.socket(zmq.PAIR)
        monitor.set(zmq.LINGER, 0)
        monitor.set(zmq.RCVHWM, 0)
        monitor.connect(address)
        return monitor

    def close(self) -> None:
        self._socket.disable_monitor()
        self._socket.close()
        self._monitor.close()

    def try_send(self, frame: bytes, tracked: bool = False) -> bool:
        """False if the queue is full. True means only that the frame is queued."""
        try:
            if tracked:
                shared = zmq.Frame(frame, track=True, copy=False)
                self._tracker = self._socket.send(shared, zmq.DONTWAIT, copy=False, track=True)
            else:
                self._socket.send(frame, zmq.DONTWAIT)
        except zmq.Again:
            return False
        return True

    def is_backed_up(self) -> bool:
        """Whether the last frame that was `tracked` is still queued."""
        return self._tracker is not None and not self._tracker.done

    def try_receive(self) -> bytes | None:
        try:
            return self._socket.recv(zmq.DONTWAIT)
        except zmq.Again:
            return None

    def watch(self, poller: zmq.Poller, for_room: bool) -> None:
        """Makes it wait for a frame to receive, a handshake and, if asked for, room to send."""
        poller.register(self._socket, zmq.POLLIN | (zmq.POLLOUT if for_room else 0))
        poller.register(self._monitor, zmq.POLLIN)

    # ZeroMQ does not try again after a refusal, and ignores `connect` until it has disconnected.
    def check_admission(self, now: float) -> None:
        """Raises `key-refused`, and tries again from `retry_time` on."""
        if now >= self.retry_time:
            self.retry_time = math.inf
            self._socket.connect(self.address)
        while self._monitor.poll(0):
            event = self._monitor.recv_multipart()[0][:2]
            self._handshakes.note(int.from_bytes(event, sys.byteorder))
        reason = self._handshakes.take_refusal()
        if not reason:
            return
        with contextlib.suppress(zmq.ZMQError):  # It may have let go of the address by itself.
            self._socket.disconnect(self.address)
        self.retry_time = now + _PAUSE_AFTER_REFUSAL
        keys = self._keys
        agent = f"whose public key is {keys.own.decode()}" if keys else "which has no keys"
        raise Error("key-refused",
                    f"the chain at {self.address} does not let in this agent, {agent}: {reason}")
