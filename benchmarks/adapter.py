"""The adapter that one would write by hand: it renames messages, and stores nothing.

Usage: adapter.py FRONT BACK bind|connect FORWARD_NAME BACKWARD_NAME
"""
import json
import sys

import zmq


def main(front_address: str, back_address: str, mode: str, forward: str, backward: str) -> None:
    context = zmq.Context()
    front, back = context.socket(zmq.DEALER), context.socket(zmq.DEALER)
    front.bind(front_address)
    if mode == "bind":
        back.bind(back_address)
    else:
        back.connect(back_address)
    routes = {front: (back, forward), back: (front, backward)}
    poller = zmq.Poller()
    for socket in routes:
        poller.register(socket, zmq.POLLIN)
    while True:
        for source, _ in poller.poll():
            target, name = routes[source]
            try:
                while True:
                    frame = json.loads(source.recv(zmq.DONTWAIT))
                    if "type" in frame:
                        frame["type"] = name
                    target.send(json.dumps(frame, separators=(",", ":")).encode())
            except zmq.Again:
                pass


if __name__ == "__main__":
    main(*sys.argv[1:])
