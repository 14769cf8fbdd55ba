"""The chain's end of a real socket, which says and hears only what a test tells it to."""
import contextlib
import json
import unittest
from concurrent.futures import ThreadPoolExecutor

import zmq
from zmq.utils import z85

from reparley import Client, Error

# Every wait in these tests gives up after this, so that a hang fails its test.
PATIENCE = 60


class ScriptedChain:
    """Listens on a free port. With a secret key, as a CURVE server that asks `judge_key`."""

    def __init__(self, secret_key=None):
        self.address = "tcp://127.0.0.1:0"
        self._secret_key = secret_key
        self.start()

    def start(self):
        self._context = zmq.Context()
        self._context.rcvtimeo = self._context.sndtimeo = 1000 * PATIENCE
        self._socket = self._context.socket(zmq.DEALER)
        if self._secret_key:
            self._zap = self._context.socket(zmq.REP)
            self._zap.bind("inproc://zeromq.zap.01")
            self._socket.curve_server = True
            self._socket.curve_secretkey = self._secret_key
        self._socket.bind(self.address)
        self.address = self._socket.last_endpoint.decode()

    def stop(self):
        """Loses whatever was on its way."""
        self._context.destroy(linger=0)

    def judge_key(self, admitted):
        """Lets the next agent in or not, and returns its public key."""
        request = self._zap.recv_multipart()
        self._zap.send_multipart([*request[:2], b"200" if admitted else b"400", b"", b"", b""])
        return z85.encode(request[-1])

    def send(self, frame):
        self._socket.send(frame if isinstance(frame, bytes) else json.dumps(frame).encode())

    def deliver(self, type, seq, stream="s", **more):
        self.send({"type": type, "conversation": "c", "stream": stream, "seq": seq, **more})

    def acknowledge(self, frame):
        self.send({"ack": frame["seq"], "stream": frame["stream"]})

    def is_silent(self, milliseconds=0):
        return not self._socket.poll(milliseconds)

    def receive_text(self):
        return self._socket.recv().decode()

    def receive(self, **members):
        """The next frame that has these members, skipping any other."""
        while not members.items() <= (frame := json.loads(self.receive_text())).items():
            pass
        return frame


class ChainTest(unittest.TestCase):
    def new_chain(self, secret_key=None):
        chain = ScriptedChain(secret_key)
        self.addCleanup(chain.stop)
        return chain

    def new_client(self, *arguments, **options):
        client = Client(*arguments, **options)
        self.addCleanup(abandon, client)
        return client

    def meanwhile(self, call):
        """A client works only during a call, so that runs on a thread while the script goes on."""
        threads = ThreadPoolExecutor(1)
        self.addCleanup(threads.shutdown)
        return threads.submit(call, PATIENCE)

    def error_of(self, call, *arguments, **options):
        with self.assertRaises(Error) as caught:
            call(*arguments, **options)
        return caught.exception

    def assert_raises_code(self, code, call, *arguments, **options):
        self.assertEqual(self.error_of(call, *arguments, **options).code, code)


def abandon(client):
    with contextlib.suppress(Error, TimeoutError):
        client.close(timeout=0)
