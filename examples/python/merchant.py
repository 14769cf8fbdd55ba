"""Waits for one payment."""
from reparley import Client, Message

with Client() as client:
    for incoming in client:
        match incoming:
            case Message(type="payMsg", body={"amount": amount, "ref": ref}):
                print(f"{incoming.sender} paid {amount!r} for {ref}")
                break
