import os
import signal
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

from reparley import DeadLetter
from scripted_chain import PATIENCE, ChainTest

HERE = Path(__file__).resolve().parent
ROLES = ("Payer", "Payee")


class RunningPay:
    """The protocol Pay, with a `reparley run` for each party."""

    def __init__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        self._deployment = self.folder / "deployment.toml"
        self._deployment.write_text(f"spec = '{HERE.parents[2]}/examples/pay/pay.rp'\n" + "".join(
            f"[party.{role}]\nrole = '{role}'\nagent = '{self.address(role)}'\n"
            f"chain = 'ipc://{self.folder}/{role}.chain'\nacks = true\n" for role in ROLES))
        self._runs = {}

    def address(self, role):
        return f"ipc://{self.folder}/{role}"

    def start(self, role):
        self._runs[role] = subprocess.Popen(
            [os.environ["REPARLEY"], "run", self._deployment, "--party", role],
            stdout=subprocess.PIPE)
        assert self._runs[role].stdout.readline().startswith(b"ready")

    def kill(self, role):
        with self._runs.pop(role) as run:
            run.kill()

    def remove(self):
        for role in list(self._runs):
            self.kill(role)
        self._scratch.cleanup()


def payments(count):
    for number in range(count):
        body = {"amount": Decimal("19.90"), "ref": 2**64 + number}
        yield "promiseMsg", f"c{number}", body
        yield "payMsg", f"c{number}", body


class RealChains(ChainTest):
    def new_deployment(self):
        pay = RunningPay()
        self.addCleanup(pay.remove)
        for role in ROLES:
            pay.start(role)
        return pay

    def assert_receives(self, client, type, conversation, body):
        message = client.receive(PATIENCE)
        self.assertEqual((message.type, message.conversation, repr(message.body)),
                         (type, conversation, repr(body)))

    def test_nothing_is_lost_doubled_or_reordered_through_kills(self):
        pay = self.new_deployment()
        payer, payee = (self.new_client(pay.address(role)) for role in ROLES)
        for count, message in enumerate(payments(300), 1):
            if count % 100 == 0:
                pay.kill("Payer")
            payer.send(*message)
            if count % 100 == 0:
                pay.start("Payer")
            if count % 250 == 0:
                payer.flush(PATIENCE)
        payer.flush(PATIENCE)
        for count, message in enumerate(payments(300), 1):
            self.assert_receives(payee, *message)
            if count % 100 == 0:
                pay.kill("Payee")
                pay.start("Payee")
        payer.send("promiseMsg", "last")
        payer.flush(PATIENCE)
        self.assert_receives(payee, "promiseMsg", "last", {})
        self.assertIsNone(payer.receive(0))

    def test_a_refusal_is_there_once_the_message_is_stored(self):
        payer = self.new_client(self.new_deployment().address("Payer"))
        payer.send("payMsg", "never promised")
        payer.flush(PATIENCE)
        letter = payer.receive(0)
        self.assertIsInstance(letter, DeadLetter)
        self.assertEqual((letter.code, letter.type), ("guard-violated", "payMsg"))

    def test_an_agent_behind_two_chains_forwards_exactly_once_through_its_own_kills(self):
        retail, wholesale = self.new_deployment(), self.new_deployment()
        customer = self.new_client(retail.address("Payer"))
        messages = [*payments(100), ("promiseMsg", "last", {})]
        for message in messages:
            customer.send(*message)
        customer.flush(PATIENCE)

        forwarder = [sys.executable, "-B", HERE / "forwarder.py", wholesale.folder / "log"]
        environment = os.environ | {"REPARLEY_AGENT": wholesale.address("Payer"),
                                    "REPARLEY_AGENT_SHOP": retail.address("Payee")}
        for count in ("1", "70", "29", "60"):
            killed = subprocess.run([*forwarder, count], env=environment, timeout=PATIENCE)
            self.assertEqual(killed.returncode, -signal.SIGKILL)
        last = subprocess.Popen([*forwarder, "-1"], env=environment)
        self.addCleanup(last.wait)
        self.addCleanup(last.kill)

        supplier = self.new_client(wholesale.address("Payee"))
        for message in messages:
            self.assert_receives(supplier, *message)
