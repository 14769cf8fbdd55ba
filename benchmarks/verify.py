#!/usr/bin/env python3
"""Times `reparley verify` beside SPIN, on concurrent payments by check."""
import re
import tempfile
from pathlib import Path

from measuring import HEADINGS, ROOT, Run, median, options, print_table, run

PAY = "examples/pay/pay_via_check.rp"

CASES = {
    "4 payments": [PAY, "--conversations", "4"],
    "8 payments": [PAY, "--conversations", "8"],
    "4 payments, `--no-reduction`": [PAY, "--conversations", "4", "--no-reduction"],
    "the default check": [PAY],
    "6 roles, 30 messages: first bound": ["benchmarks/trade.rp", "--conversations", "1"],
    "6 roles, 30 messages: the default check": ["benchmarks/trade.rp"],
}


def run_spin(spin: str, payments: int) -> Run:
    """SPIN writes a verifier in C, so compiling it is part of every check."""
    script = ('"$0" -DK="$1" -a "$2" && gcc -O2 -DSAFETY -DMEMLIM=8000 -o pan pan.c'
              " && ./pan -n -w22")
    model = ROOT / "benchmarks/pay_via_check.pml"
    with tempfile.TemporaryDirectory() as folder:
        result = run(["sh", "-c", script, spin, str(payments), str(model)], Path(folder))
    # Its status is 0 whatever it finds.
    if "errors: 0" not in result.output or "Search not completed" in result.output:
        raise SystemExit(result.output)
    return result


def states(pattern: str, result: Run) -> str:
    return f"{int(re.findall(pattern, result.output)[-1]):,}"


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--spin", default="spin", help="the SPIN program")
    chosen = parser.parse_args()
    spin = median(chosen.runs, lambda: run_spin(chosen.spin, 4))
    rows = [["SPIN, 4 payments", states(r"(\d+) states, stored", spin), *spin.cells(), "1"]]
    for name, arguments in CASES.items():
        ours = median(chosen.runs, lambda: run([chosen.reparley, "verify", *arguments]))
        ratio = f"{spin.cpu / ours.cpu:.1f}" if name.startswith("4 payments") else ""
        rows.append([name, states(r"\((\d+) states\)", ours), *ours.cells(), ratio])
    print_table(["case", "states", *HEADINGS, "times less CPU than SPIN"], rows)


if __name__ == "__main__":
    main()
