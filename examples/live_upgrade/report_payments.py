"""Reports each payment."""
from reparley import Client, Message

with Client() as client:
    for incoming in client:
        if isinstance(incoming, Message) and incoming.type == "payMsg":
            print(incoming.conversation, "is paid", flush=True)
