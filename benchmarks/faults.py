#!/usr/bin/python3
"""Makes payments through real processes while they are killed, and while they are upgraded."""
import json
import os
import random
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

from measuring import ROOT, options, print_table
from processes import Bench, Process

BATCH = 1000


class Payments:
    def __init__(self, bench: Bench, count: int) -> None:
        self.payer = bench.tool("payments", "pay", bench.address("alice"))
        self.payee = bench.tool("payments", "collect", bench.address("bob"), count)
        self.ordered = self.arrived = 0

    def order_batch(self) -> None:
        """Keeps a few batches on their way, so that a fault always finds work in flight."""
        while self.arrived < self.ordered - 2 * BATCH:
            self.arrived = int(self.payee.read())
        self.payer.write(BATCH)
        self.ordered += BATCH

    def outcome(self) -> dict[str, int]:
        self.payer.end_input()
        line = self.payee.read()
        while not line.startswith("{"):
            line = self.payee.read()
        return {**json.loads(line), **json.loads(self.payer.read())}


def deploy(bench: Bench, spec: str, sync: str) -> None:
    text = f'spec = "{ROOT}/examples/pay/{spec}.rp"\nsync = "{sync}"\n'
    text += bench.party("alice", "Payer") + bench.party("bob", "Payee")
    bench.deploy(text + (bench.party("bank", "Bank", False) if spec == "pay_via_check" else ""))


def kills(bench: Bench, count: int, sync: str, dice: random.Random) -> dict[str, int]:
    deploy(bench, "pay_via_check", sync)
    parties: dict[str, Process] = {name: bench.run_party(name) for name in ("alice", "bank", "bob")}
    payments = Payments(bench, count)
    for _ in range(count // BATCH):
        payments.order_batch()
        time.sleep(dice.uniform(0, 0.03))
        victim = dice.choice(sorted(parties))
        parties[victim].kill()
        time.sleep(dice.choice((0, 0, 0.05, 0.5)))
        parties[victim] = bench.run_party(victim)
    return {"kills": count // BATCH, **payments.outcome()}


def change_versions(bench: Bench, sync: str, payments: Payments, count: int) -> None:
    def at(part: float) -> None:
        while payments.ordered < part * count:
            time.sleep(0.01)

    deploy(bench, "pay_via_check", sync)
    at(0.1)
    bench.command("deploy", "--party", "bob")
    at(0.2)
    bench.run_party("bank")
    at(0.3)
    bench.command("deploy", "--party", "alice")
    at(0.6)
    bench.command("rollback", "--party", "alice")
    at(0.7)
    bench.command("rollback", "--party", "bob")


def upgrade(bench: Bench, count: int, sync: str) -> dict[str, int]:
    deploy(bench, "pay", sync)
    for name in ("alice", "bob"):
        bench.run_party(name)
    payments = Payments(bench, count)
    operator = threading.Thread(target=change_versions, args=(bench, sync, payments, count))
    operator.start()
    for _ in range(count // BATCH):
        payments.order_batch()
    operator.join()
    outcome = payments.outcome()
    with closing(sqlite3.connect(bench.folder / "state/bob.sqlite")) as state:
        versions = [row[0] for row in state.execute(
            "SELECT version FROM conversations ORDER BY cast(substr(name, 2) AS integer)")]
    if versions[0] != "Pay" or versions[-1] != "Pay" or "PayViaCheck" not in versions:
        raise SystemExit("the payments did not go from Pay to PayViaCheck and back")
    return {"by check": versions.count("PayViaCheck"), **outcome}


def simulate(reparley: str, seeds: int) -> None:
    tests = os.path.join(os.path.dirname(reparley), "../tests/host_tests")
    subprocess.run([tests, "--gtest_filter=FaultSimulation.*", "--gtest_brief=1"], check=True,
                   env={**os.environ, "REPARLEY_SEEDS": str(seeds)})


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--payments", type=int, default=100_000)
    parser.add_argument("--sync", default="full")
    parser.add_argument("--seeds", type=int, default=500, help="for the simulation")
    parser.add_argument("--only", choices=["kills", "upgrade", "simulation"])
    chosen = parser.parse_args()
    count, sync = chosen.payments, chosen.sync
    for name in ("kills", "upgrade"):
        if chosen.only not in (None, name):
            continue
        with Bench(chosen.reparley) as bench:
            start = time.perf_counter()
            outcome = (kills(bench, count, sync, random.Random(1)) if name == "kills"
                       else upgrade(bench, count, sync))
            print_table(["payments", *outcome, "wall s"],
                        [[f"{n:,.0f}" for n in (count, *outcome.values(),
                                                time.perf_counter() - start)]])
        # A payment that goes straight may overtake one of another conversation that goes by check.
        faults = ["lost", "doubled", "failed"] + ["overtaken"] * (name == "kills")
        if any(outcome[fault] for fault in faults):
            raise SystemExit(1)
    if chosen.only in (None, "simulation"):
        simulate(chosen.reparley, chosen.seeds)


if __name__ == "__main__":
    main()
