"""Prints what arrives, until that is a payment. It never sends anything."""
import json
import os
import zmq

with zmq.Context() as context, context.socket(zmq.DEALER) as chain:
    chain.connect(os.environ["REPARLEY_AGENT"])
    frame: str = "{}"
    while json.loads(frame).get("type") != "payMsg":
        print(frame := chain.recv_string())
