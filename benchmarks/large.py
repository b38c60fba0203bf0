"""Upper bounds for random functions of 12 and 14 bits.

Each run is one `hstar.solve` in a process of its own, and its result passes `hstar.verify`.
"""

from __future__ import annotations

import argparse
import json
import random
import sys

from measure import Table, measure

import hstar

# Bits: the heads to reach, and the seconds for it on two cores.
TARGETS = {12: (90, 120), 14: (291, 600)}
CORES = 2

# It interrupts itself once the budget is spent, so that the budget can be in processor time.
PROGRAM = """
import json, re, sys, time, hstar
f, budget = hstar.BooleanFunction(sys.argv[1]), float(sys.argv[2])
now = getattr(time, sys.argv[3])
start, steps = now(), {}
def progress(line):
    if upper := re.search(r"(\\d+)\\]", line):
        steps.setdefault(upper[1], now() - start)
    if now() - start > budget and not re.search("done|interrupted", line):
        raise KeyboardInterrupt
solution = hstar.solve(f, budget=float("inf"), progress=progress, device=sys.argv[4])
print(json.dumps({"steps": steps, "solution": solution.to_json()}))
"""


def descent(n: int, budget: float, clock: str, device: str) -> tuple[dict[int, float], float]:
    """When each number of heads was reached, and the peak memory."""
    f = f"{random.Random(n).getrandbits(1 << n):0{1 << n}b}"
    command = [sys.executable, "-c", PROGRAM, f, str(budget), clock, device]
    run = measure(command)
    result = json.loads(run.stdout)
    steps = {int(heads): seconds for heads, seconds in result["steps"].items()}
    assert hstar.verify(result["solution"]).upper == min(steps)
    return steps, run.megabytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", type=int, choices=TARGETS, help="only this size")
    parser.add_argument("--budget", type=float, help="seconds for each run (default: the target's)")
    parser.add_argument("--cpu-time", action="store_true", help="count processor seconds")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--smoke", action="store_true", help="only see that the script works")
    args = parser.parse_args()
    clock, unit = ("process_time", "CPU s") if args.cpu_time else ("monotonic", "s")
    table = Table("Upper bounds at scale")
    for n in [args.bits] if args.bits else [min(TARGETS)] if args.smoke else TARGETS:
        goal, limit = TARGETS[n][0], TARGETS[n][1] * (CORES if args.cpu_time else 1)
        budget = 1 if args.smoke else args.budget or limit
        steps, megabytes = descent(n, budget, clock, args.device)
        found = ", ".join(f"{heads} at {seconds:.0f}" for heads, seconds in steps.items())
        row = f"{n} bits, random, {budget:.0f} {unit}", f"heads: {found}; {megabytes:.0f} MB"
        if args.smoke:
            table.row(*row)
        else:
            met = any(heads <= goal and seconds <= limit for heads, seconds in steps.items())
            table.row(*row, f"{goal} heads in {limit} {unit}", met)
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
