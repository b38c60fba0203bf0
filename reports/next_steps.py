"""What to do about a finding."""

from __future__ import annotations

from theorem_ledger.ledger import SORRY, EntryStatus, Finding

# A kind whose sentence gives the step, such as `drift`, has none here.
_STEPS = {
    "error": "Narrow the domain or add a `where`, so that the claim has a value everywhere.",
    "vacuous": "Widen the domain or loosen the premise, so that some binding meets it.",
    "counterexample": "Correct the statement, or declare the entry refuted.",
    "no-counterexample": "Widen a check to where it fails, or declare the entry a conjecture.",
    "wrong-counterexample": "Correct `counterexample`, or remove it so that one is searched for.",
    "undecided": "Look at that binding with `theorem-ledger try`. Then raise `--effort`, or leave "
    "it out with `where`.",
    "observed-false": "Repeat it with another `--seed`, and state with exact words what should be "
    "decided.",
    "contradicted": "Correct the share of runs that it claims, or the model or its training.",
    "inconclusive": "Give the experiment more `seeds`.",
    "rule-refuted": "Settle {source} first. Declaring it refuted switches the rule off.",
    "rule-unproven": "Prove {source}, and all that it rests on.",
    "declaration": "Finish the proof. Until then, list it under `lean_statement`.",
    "unfinished-statement": "Write out the part of the statement that is `sorry`.",
    "regressed": "Restore the proof, or copy the baseline again to accept that it is gone.",
    "lean-not-run": "Run `theorem-ledger check` without `--no-lean`.",
    "unreplayed": "Move the project to a later Lean.",
    "word-differs": "Correct {word} or {lean}, whichever is wrong at that value.",
    "lean-counterexample": "Correct the Lean statement, or declare the entry refuted.",
    "test-crashed": "Read the statement yourself, since no test has.",
    "contradictory-hypotheses": "Correct or remove one of these hypotheses.",
    "assumed-conclusion": "Remove that hypothesis from the Lean statement.",
    "empty-conclusion": "Write the entry's claim as the conclusion.",
    "stale-pin": "Run `theorem-ledger lock`.",
    "undeclared-dependency": "Add {owners} to `depends_on`.",
    "contradiction": "Correct the bound in {first} or in {second}.",
    "rests-on-refuted": "Find a proof without {entries}, or declare the entry a conjecture.",
    "conditional": "Prove what it rests on, or declare the entry a conjecture.",
}
_FOR_A_DOUBT = "Compare the Lean statement with the prose, and correct it if they differ."


def _for_a_declaration(entry: EntryStatus, finding: Finding) -> str:
    """The step for any fault but a `sorry`."""
    for row in (row for row in entry.lean if row.name == finding.details.get("name")):
        axioms = [gap.axiom for gap in row.gaps if gap.message == finding.details.get("fault")]
        if row.missing:
            return "Correct the name, or have a library of the project import its file."
        if not axioms:
            return "Mend the Lean source, so that it builds and the kernel accepts it."
        if SORRY not in axioms:
            return "Prove it without that axiom, or assume the axiom under `lean_axioms`."
    return ""


def next_step(entry: EntryStatus, finding: Finding) -> str:
    if 0 < finding.check <= len(entry.checks):
        check = entry.checks[finding.check - 1]
        if finding.kind == "counterexample" and check.record and not entry.counterexample:
            return f"{_STEPS[finding.kind][:-1]} and add `{check.record}`."
        if finding.kind == "no-counterexample" and entry.says:
            return "`says` is true on its whole domain. Correct it, or change the status."
        if "time limit" in check.message + check.scope:
            return "Test smaller cases, or give it more time with `seconds` or `--timeout`."
        if finding.kind == "error" and check.kind == "python":
            return f"Correct the function `{check.claim}`."
        if finding.kind == "undecided" and "told apart" in check.message:
            return "No precision settles a tie. Compare within a tolerance: `abs(a - b) < 1e-30`."
    if finding.kind == "declaration" and (step := _for_a_declaration(entry, finding)):
        return step
    step = _STEPS.get(finding.kind, _FOR_A_DOUBT * (finding.severity == "doubt"))
    try:
        return step.format_map(finding.details)
    except KeyError:  # An earlier status.json has only the sentence.
        return ""
