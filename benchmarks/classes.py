"""`python -m hstar.cli` on every class of three and four bits, beside one model at a time.

The baseline takes minutes. `--smoke` cuts it to a few steps, to see that the script works.
"""

from __future__ import annotations

import argparse
import json
import statistics
import sys
import time
from typing import Any

from measure import Run, Table, measure

import hstar

REPEATS = 3
TRAINING_SEEDS = 5


def baseline(steps: int, restarts: int) -> dict[str, Any]:
    """A plain Adam loop with the reference's settings, which stops at the first perfect fit."""
    import torch

    from hstar.attention.torch_module import Transformer
    from hstar.boolean.function import cube

    bits = torch.tensor(list(cube(3)))

    def fits(f: hstar.BooleanFunction, heads: int, restart: int) -> bool:
        torch.manual_seed(1000 * heads + restart)
        model = Transformer(3, heads, d_model=32, d_head=32)
        optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
        labels = torch.tensor([float(label) for label in f.table], dtype=torch.float64)
        for _ in range(steps):
            margins = model(bits)
            if torch.equal(margins > 0, labels > 0):
                return True
            optimizer.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(margins, labels).backward()
            optimizer.step()
        return False

    estimates: list[int | None] = []
    seconds = dict.fromkeys((1, 2, 3), 0.0)
    for f in hstar.representatives(3):
        found = 0 if f.is_constant else None
        for heads in seconds:
            start = time.perf_counter()
            if found is None and any(fits(f, heads, restart) for restart in range(restarts)):
                found = heads
            seconds[heads] += time.perf_counter() - start
        estimates.append(found)
    return {"estimates": estimates, "one_head_seconds": seconds[1]}


def run(*arguments: str) -> tuple[Run, Any]:
    done = measure([sys.executable, *arguments])
    return done, json.loads(done.stdout)


def sweep(flags: str, seeds: int, truth: list[int], exact: bool) -> tuple[float, int]:
    """The median seconds after a first run, and the fewest right answers for any seed."""
    command = ["-m", "hstar.cli", *flags.split()]
    run(*command)
    runs = [run(*command, "--seed", str(seed)) for seed in range(seeds)]
    right = min(
        sum(
            result["estimated_h_star"] == value and (result["status"] == "exact" or not exact)
            for result, value in zip(output["results"], truth, strict=True)
        )
        for _, output in runs
    )
    return statistics.median(done.seconds for done, _ in runs), right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="a tiny baseline, and no verdicts")
    parser.add_argument("--baseline", action="store_true", help="run only the baseline, as JSON")
    args = parser.parse_args()
    if args.baseline:
        print(json.dumps(baseline(5, 1) if args.smoke else baseline(1500, 8)))
        return 0

    # Up to four bits, H* equals the threshold degree.
    three, four = (list(map(hstar.threshold_degree, hstar.representatives(n))) for n in (3, 4))
    table = Table("Every symmetry class" + " (smoke run)" * args.smoke)
    slow, output = run(__file__, "--baseline", *["--smoke"] * args.smoke)
    right = sum(a == b for a, b in zip(output["estimates"], three, strict=True))
    table.row("Baseline: one model at a time, n = 3", f"{slow.seconds:.1f} s, {right} of 26 right")
    shortened = slow.seconds - output["one_head_seconds"]
    table.row(
        "The same less its one-head runs, which the reference replaces by a linear program",
        f"{shortened:.1f} s",
    )

    for flags, seeds, factor in (
        ("--n 3 --max-heads 3", REPEATS, 100),
        ("--n 3 --max-heads 3 --method train", TRAINING_SEEDS, 20),
    ):
        exact, seeds = "train" not in flags, 1 if args.smoke else seeds
        seconds, right = sweep(flags, seeds, three, exact)
        table.row(
            f"`{flags}`, {seeds} seeds",
            f"{seconds:.2f} s, {right} of 26 {'exact' if exact else 'right'}, "
            f"{slow.seconds / seconds:.0f} times faster ({shortened / seconds:.0f} times without "
            "the one-head runs)",
            f"all 26, {factor} times faster",
            None if args.smoke else right == 26 and slow.seconds >= factor * seconds,
        )

    seconds, right = sweep("--n 4 --max-heads 4", 1 if args.smoke else REPEATS, four, exact=True)
    table.row(
        "`--n 4 --max-heads 4`",
        f"{seconds:.2f} s, {right} of {len(four)} exact",
        "all 1072, under 10 s",
        None if args.smoke else right == 1072 and seconds < 10,
    )
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
