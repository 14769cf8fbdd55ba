"""Pays each invoice that is written to the pipe in $INVOICES."""
import os

from reparley import Client

with Client() as client, open(os.environ["INVOICES"]) as invoices:
    for invoice in invoices:
        client.send("promiseMsg", invoice.strip())
        client.send("payMsg", invoice.strip())
        client.flush()
