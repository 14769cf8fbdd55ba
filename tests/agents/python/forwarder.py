"""Pays on what it is paid in a shop, exactly once through its own restarts.

Usage: forwarder.py LOG COUNT. It kills itself once it has sent on COUNT new messages.
"""
import os
import signal
import sqlite3
import sys

from reparley import Client, Position, Raw

log = sqlite3.connect(sys.argv[1], isolation_level=None)
log.execute("PRAGMA synchronous = OFF")
log.execute("CREATE TABLE IF NOT EXISTS sent (stream, seq, type, conversation, body, "
            "UNIQUE (stream, seq))")
left = int(sys.argv[2])

with Client(resume=Position("forwarder", 0)) as client:
    client.connect("shop")
    for type, conversation, body in log.execute(
            "SELECT type, conversation, body FROM sent ORDER BY rowid").fetchall():
        client.send(type, conversation, Raw(body))
    for message in client:
        row = (message.position.stream, message.position.seq, message.type, message.conversation,
               message.body_text)
        if not log.execute("INSERT OR IGNORE INTO sent VALUES (?, ?, ?, ?, ?)", row).rowcount:
            continue
        client.send(message.type, message.conversation, Raw(message.body_text))
        if (left := left - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
