"""Pays, in a conversation of its own. It knows nothing of banks or accounts."""
import os
import uuid
import zmq

name: str = uuid.uuid4().hex[:8]
with zmq.Context() as context, context.socket(zmq.DEALER) as chain:
    chain.connect(os.environ["REPARLEY_AGENT"])
    chain.send_string('{"type":"payMsg","conversation":"%s",' % name
                      + '"body":{"amount":19.90,"currency":"EUR"}}')
