#!/usr/bin/python3
"""Times agent, chain, chain, agent beside two bare relays and two hand-written adapters."""
import statistics
import sys
from dataclasses import dataclass
from typing import Callable

from measuring import ROOT, options, print_table
from processes import Bench, Process

PROTOCOL = """
protocol Old {{
  role Payer, Payee;
  prop paid;
  message
    Payer -> Payee : pay means {{paid}};
    Payee -> Payer : [paid] receipt;
    {unused}
}}
migration Renaming from Old to New {{
  rename_message(pay, transfer);
  rename_message(receipt, confirmation);
  {steps}
}}
"""

Middle = Callable[[Bench], list[Process]]


def proxies(bench: Bench) -> list[Process]:
    link = bench.address("link")
    return [bench.tool("load", "relay", bench.address("alice"), link, "connect"),
            bench.tool("load", "relay", link, bench.address("bob"), "bind")]


def adapters(bench: Bench) -> list[Process]:
    link, script = bench.address("link"), ROOT / "benchmarks/adapter.py"
    return [bench.start(sys.executable, script, bench.address("alice"), link, "connect", "transfer",
                        "receipt"),
            bench.start(sys.executable, script, link, bench.address("bob"), "bind", "pay",
                        "confirmation")]


def chains(sync: str, unmatched: int = 0, carol: str = "absent") -> Middle:
    """`carol` is a second payee, in the engagement `other`: `absent`, `up` or `down`."""
    def start(bench: Bench) -> list[Process]:
        (bench.folder / "spec.rp").write_text(PROTOCOL.format(
            unused="".join(f"Payer -> Payee : [false] m{n};" for n in range(unmatched)),
            steps="".join(f"rename_message(m{n}, n{n});" for n in range(unmatched))))
        text = f'spec = "spec.rp"\nsync = "{sync}"\n'
        text += bench.party("alice", "Payer") + bench.party("bob", "Payee")
        text += '[engagement.main]\nPayer = "alice"\nPayee = "bob"\n'
        if carol != "absent":
            text += bench.party("carol", "Payee")
            text += '[engagement.other]\nPayer = "alice"\nPayee = "carol"\n'
        bench.deploy(text)
        return [bench.run_party(name) for name in ["alice", "bob"] + ["carol"] * (carol == "up")]
    return start


@dataclass
class Stream:
    laps: list[float]  # Seconds since the first message, at each tenth of them.
    cpu: float  # Of what stands between the agents.
    peak_mib: float


def stream(reparley: str, middle: Middle, count: int, conversations: int = 1000,
           names: str = "counted", aside: str = "") -> Stream:
    with Bench(reparley) as bench:
        between = middle(bench)[:2]
        receiver = bench.tool("load", "receive", bench.address("bob"), count, count // 10)
        before = sum(process.cpu() for process in between)
        bench.tool("load", "send", bench.address("alice"), count, conversations, names, aside)
        laps = [float(receiver.read()) for _ in range(10)]
        return Stream(laps, sum(process.cpu() for process in between) - before,
                      max(process.peak_mib() for process in between))


def round_trip(reparley: str, middle: Middle, count: int) -> float:
    with Bench(reparley) as bench:
        middle(bench)
        bench.tool("load", "echo", bench.address("bob"), count)
        return float(bench.tool("load", "ping", bench.address("alice"), count).read())


def medians(runs: int, cases: dict[str, Callable[[], Stream]]) -> dict[str, Stream]:
    """The cases take turns, so that the machine's noise falls on all alike."""
    rounds = [{name: case() for name, case in cases.items()} for _ in range(runs)]
    return {name: sorted((each[name] for each in rounds), key=lambda one: one.laps[-1])[runs // 2]
            for name in cases}


def throughput(reparley: str, runs: int, count: int) -> None:
    def case(middle: Middle, count: int = count, conversations: int = 1000,
             aside: str = "") -> Callable[[], Stream]:
        return lambda: stream(reparley, middle, count, conversations, aside=aside)

    results = medians(runs, {
        "two `zmq_proxy` relays": case(proxies),
        "two pyzmq adapters": case(adapters, count // 5),
        "`sync = \"full\"`": case(chains("full")),
        "`sync = \"normal\"`": case(chains("normal")),
        "`sync = \"off\"`": case(chains("off")),
        "`normal`, 1,000 interceptors that do not match": case(chains("normal", unmatched=1000)),
        "`normal`, a new conversation for each message":
            case(chains("normal"), conversations=count),
        "`normal`, a tenth more for a second payee":
            case(chains("normal", carol="up"), aside="other"),
        "the same, with that payee down": case(chains("normal", carol="down"), aside="other"),
    })
    counts = {name: count // 5 if "pyzmq" in name else count for name in results}
    rates = {name: counts[name] / result.laps[-1] for name, result in results.items()}
    bare, by_hand = list(rates.values())[:2]
    print_table(["between the agents", "messages/s", "of the relays", "of the adapters",
                 "CPU µs a message"],
                [[name, f"{rate:,.0f}", f"{rate / bare:.2f}", f"{rate / by_hand:.1f}",
                  f"{results[name].cpu / counts[name] * 1e6:.1f}"] for name, rate in rates.items()])


def latency(reparley: str, runs: int, count: int) -> None:
    cases: dict[str, Middle] = {"two `zmq_proxy` relays": proxies, "two pyzmq adapters": adapters}
    cases.update((f'`sync = "{sync}"`', chains(sync)) for sync in ("full", "normal", "off"))
    rounds = [{name: round_trip(reparley, middle, count // 200) for name, middle in cases.items()}
              for _ in range(runs)]
    trips = {name: statistics.median(each[name] for each in rounds) for name in cases}
    bare = next(iter(trips.values()))
    print_table(["between the agents", "round trip µs", "times the relays"],
                [[name, f"{trip * 1e6:.0f}", f"{trip / bare:.1f}"] for name, trip in trips.items()])


def growth(reparley: str, runs: int, count: int) -> None:
    def case(names: str) -> Callable[[], Stream]:
        return lambda: stream(reparley, chains("normal"), count, count, names)

    def micros(laps: list[float], tenth: int) -> str:
        return f"{(laps[tenth] - laps[tenth - 1]) / (count / 10) * 1e6:.1f}"

    tenths = (1, 4, 9)
    results = medians(runs, {names: case(names) for names in ("counted", "random")})
    print_table(["names", *(f"µs a message at {count * tenth // 10:,}" for tenth in tenths),
                 "peak MiB of a chain"],
                [[names, *(micros(each.laps, tenth) for tenth in tenths), f"{each.peak_mib:.0f}"]
                 for names, each in results.items()])


def main() -> None:
    parts = {part.__name__: part for part in (throughput, latency, growth)}
    parser = options(__doc__)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--only", choices=list(parts))
    chosen = parser.parse_args()
    for name, part in parts.items():
        if chosen.only in (None, name):
            part(chosen.reparley, chosen.runs, chosen.messages)
            print(flush=True)


if __name__ == "__main__":
    main()
