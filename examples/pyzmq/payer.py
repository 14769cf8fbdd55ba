"""Promises to pay, and pays. Each run opens a conversation of its own."""
import os
import uuid
import zmq

name: str = uuid.uuid4().hex[:8]
with zmq.Context() as context, context.socket(zmq.DEALER) as chain:
    chain.connect(os.environ["REPARLEY_AGENT"])
    chain.send_string('{"type":"promiseMsg","conversation":"%s"}' % name)
    chain.send_string('{"type":"payMsg","conversation":"%s",' % name
                      + '"body":{"amount": 19.90, "ref": 9007199254740993}}')
