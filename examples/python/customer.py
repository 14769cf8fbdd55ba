"""Promises to pay, and pays. Each run opens a conversation of its own."""
import uuid
from decimal import Decimal

from reparley import Client

invoice = {"amount": Decimal("19.90"), "ref": 9007199254740993}
conversation = uuid.uuid4().hex[:8]
with Client() as client:
    client.send("promiseMsg", conversation, invoice)
    client.send("payMsg", conversation, invoice)
