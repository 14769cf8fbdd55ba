#!/usr/bin/env python3
"""Times large specifications, and the refusal of those past a limit, under a 1 GiB memory cap."""
import tempfile
from pathlib import Path

from measuring import HEADINGS, median, options, print_table, run


def protocol(messages: int) -> str:
    lines = "".join(f"A -> B : m{i}(n: number);\n" for i in range(messages))
    return f"protocol P {{ role A, B; message\n{lines}}}\n"


def migration(step: str) -> str:
    steps = "".join(step.format(i) + "\n" for i in range(1000))
    return f"migration M from P to Q {{ add_role(X);\n{steps}}}\n"


TOO_DEEP = "protocol D { role A, B; prop p; message A -> B : [" + "!" * 300 + "p] m; }"

# The text, the options of `apply`, and its status.
CASES: dict[str, tuple[str, list[str], int]] = {
    "1,000 messages, 1,000 renames": (
        protocol(1000) + migration("rename_message(m{0}, n{0});"), [], 0),
    "1,000 messages, 1,000 middlemen, `--no-verify`": (
        protocol(1000) + migration("add_middleman(m{0}, a{0}, b{0}, via: X);"), ["--no-verify"], 0),
    "refused: 17 MiB": (protocol(700_000), [], 2),
    "refused: too deep at the end of 14 MiB": (protocol(500_000) + TOO_DEEP, [], 2),
}


def main() -> None:
    chosen = options(__doc__).parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.rp"
        for name, (text, flags, status) in CASES.items():
            path.write_text(text)
            command = ["prlimit", f"--as={2**30}", chosen.reparley, "apply", str(path), *flags]
            result = median(chosen.runs, lambda: run(command, status=status))
            rows.append([name, *result.cells()[:2]])
    print_table(["case", *HEADINGS[:2]], rows)


if __name__ == "__main__":
    main()
