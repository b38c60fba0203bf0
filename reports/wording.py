"""How each status is worded and toned. Every output takes its words from here."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from theorem_ledger.ledger import (
    CheckStatus,
    EntryStatus,
    StatementTest,
    Status,
    Value,
    binding_text,
    count,
    is_thin,
    scope_of,
    shorten,
    value_line,
)

# Only "good" may look like success.
Tone = Literal["good", "bad", "open", "guess", "false", "plain"]


@dataclass(frozen=True)
class Mark:
    """A status as a word, with a sign and a tone so that it never depends on colour alone."""

    word: str
    sign: str
    tone: Tone
    meaning: str


def _marks(*rows: tuple[str, str, Tone, str]) -> dict[str, Mark]:
    return {row[0]: Mark(*row) for row in rows}


PROOF = _marks(
    ("proven", "✓", "good", "The author gives a proof, and it rests on nothing unproven."),
    ("conditional", "△", "open", "Declared proven, but it rests on an entry that is not."),
    ("conjecture", "?", "guess", "Stated without a proof. No amount of checking changes that."),
    ("refuted", "✗", "false", "The author declares it false."),
    ("definition", "≡", "plain", "It introduces a term and claims nothing."),
)
FORMAL = _marks(
    ("formalized", "✓", "good", "Lean's kernel accepted a proof, using permitted axioms only."),
    ("unmatched", "△", "open", "Lean accepted a proof, which is not shown to mean the entry."),
    ("conditional", "△", "open", "Lean accepted a proof from axioms that the ledger assumes."),
    ("instances", "◐", "guess", "Lean proves some cases, not the whole statement."),
    ("stated", "○", "guess", "The statement is written in Lean. It is not proved there."),
    ("unreplayed", "△", "open", "It builds with no gap, but this Lean is too old to replay it."),
    ("incomplete", "!", "bad", "A sorry, a forbidden axiom, a failed build or an empty theorem."),
    ("missing", "!", "bad", "A declaration that the entry names does not exist."),
    ("drifted", "!", "bad", "The prose or the Lean statement changed after it was locked."),
    ("not-run", "△", "open", "The entry names Lean declarations, but they were not audited."),
    ("none", "–", "plain", "The entry names no Lean declaration."),
)
EMPIRICAL = _marks(
    ("confirmed", "✓", "good", "Every check held within its scope. That is evidence, not proof."),
    ("refuted", "✗", "bad", "A check found a counterexample."),
    ("undecided", "△", "open", "A check could neither confirm nor refute the claim."),
    ("vacuous", "!", "bad", "No instance met a check's premise, so it tested nothing."),
    ("error", "!", "bad", "A check crashed or ran past its time limit."),
    ("unchecked", "–", "plain", "The entry has no checks."),
    ("skipped", "△", "open", "The entry was left out of this run."),
)
MATCH = _marks(
    ("proved", "✓", "good", "Lean's kernel checked that the Lean statement implies {}."),
    ("unproved", "△", "open", "The Lean statement is not shown to imply {}."),
    ("differs", "!", "bad", "A word does not mean its Lean definition."),
    ("none", "–", "plain", "The two were not compared."),
)
WORD = _marks(
    ("agrees", "✓", "good", "A word and its Lean definition give the same small values."),
    ("differs", "!", "bad", "They give different values."),
    ("untested", "–", "plain", "They could not be compared."),
)
_STATEMENT = _marks(
    ("holds", "✓", "good", "The statement is true at the values that were tried."),
    ("refuted", "✗", "bad", "It is false."),
    ("untested", "–", "plain", "It could not be evaluated."),
)
_SIGNED = Mark("signed off", "✓", "plain", "The author has compared them, and locked the entry.")
_UNSIGNED = Mark("not signed off", "△", "open", "The lock does not hold these texts.")
EXPECTED_COUNTEREXAMPLE = Mark("refuted", "✗", "false", "A counterexample, as declared.")
UNEXPECTED_CONFIRMATION = Mark("confirmed", "!", "bad", "Declared false, yet every check held.")
NO_COUNTEREXAMPLE = Mark("confirmed", "–", "plain", "This check finds no counterexample.")
NOTHING_TO_ADD = Mark("nothing to add", "–", "plain", "This generated check had nothing to test.")
EXPERIMENTAL = _marks(
    ("supported", "○", "guess", "The runs bear out the claimed share, at 95%. That is no proof."),
    ("contradicted", "!", "bad", "The runs rule out the claimed share, at 95%."),
    ("inconclusive", "△", "open", "The runs neither bear out the claimed share nor rule it out."),
)
OBSERVED = Mark("observed", "○", "plain", "A run of training or of floats, which decides nothing.")
IN_PART = Mark(
    "confirmed", "◐", "guess", "Its checks hold, and reach only a part of the statement."
)
THIN = Mark("confirmed", "△", "open", "It held where it was decided, but most cases were not.")
CONTRADICTED = Mark("proven", "!", "bad", "Declared proven, yet a check or an entry denies it.")
UNSUPPORTED = Mark("proven", "△", "open", "Its only proof is in Lean, and does not count yet.")
CITED = Mark("proven", "†", "guess", "Only cited. The ledger holds no proof of it.")
DEFINED = Mark("formalized", "≡", "plain", "Lean has the definition, which claims nothing.")
CONFIRMED_GUESS = Mark("confirmed", "✓", "guess", "Its checks hold, and it is still not proven.")
BASIS = {
    "lean": "in Lean",
    "computation": "by exhaustive computation",
    "written": "by a written proof",
    "cited": "by citation",
}
SUSPECT = Mark("formalized", "?", "open", "Lean accepted it, but it may not mean the entry.")
UNTESTED = Mark(
    "stated", "◌", "plain", "The statement is written in Lean, and was not tested there."
)
FALSE_STATEMENT = Mark("stated", "✗", "bad", "The statement is written in Lean, and is false.")
UNLOCKED = Mark("formalized", "△", "open", "Lean accepted it, but the author has not locked it.")

STANDING = {
    "formalized": Mark("formalized", "✓✓", "good", "Proven, in prose and in Lean."),
    "proven": PROOF["proven"],
    "cited": replace(CITED, word="cited"),
    "open": Mark("proven, evidence open", "◐", "open", "Its checks or Lean are not settled."),
    **{word: PROOF[word] for word in ("conditional", "conjecture", "refuted", "definition")},
    "inconsistent": Mark("inconsistent", "!", "bad", "The evidence contradicts the ledger."),
}


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return "under 1 ms"
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def proof_mark(entry: EntryStatus) -> Mark:
    is_denied = any(finding.kind == "contradiction" for finding in entry.findings)
    if entry.proof == "proven" and (entry.empirical == "refuted" or is_denied):
        return CONTRADICTED
    has_support = entry.basis or entry.proof_text or entry.source
    is_waiting = entry.formal == "not-run" or (entry.lean and entry.formal != "formalized")
    if entry.proof == "proven" and is_waiting and not has_support:
        return UNSUPPORTED
    return CITED if (entry.proof, entry.basis) == ("proven", "cited") else PROOF[entry.proof]


def is_refuted_by_citation(entry: EntryStatus) -> bool:
    has_more = entry.checks or entry.says or entry.proof_text or entry.formal == "formalized"
    return entry.proof == "refuted" and bool(entry.source) and not has_more


def proof_detail(entry: EntryStatus) -> str:
    parts = [BASIS[entry.basis]] if entry.basis else []
    if is_refuted_by_citation(entry):
        parts.append(BASIS["cited"])
    elif entry.proof == "refuted" and entry.formal == "formalized":
        parts.append(BASIS["lean"])
    if entry.cited_below and entry.empirical != "refuted":
        parts.append(f"rests on {count(entry.cited_below, 'cited result')}")
    return "; ".join(parts)


def _test_of_statement(entry: EntryStatus) -> str:
    outcomes = {t.outcome for t in entry.examination.statements} if entry.examination else set()
    if entry.declared == "definition":
        return ""
    if "refuted" in outcomes:
        return "false"
    return "tested" if outcomes == {"holds"} else "not tested"


def is_false_in_lean(entry: EntryStatus) -> bool:
    """Its Lean statement has a counterexample that the ledger does not expect."""
    return any(finding.kind == "lean-counterexample" for finding in entry.findings)


def formal_mark(entry: EntryStatus) -> Mark:
    is_suspect = entry.match in ("unproved", "differs") or bool(entry.doubts)
    if entry.formal == "formalized" and is_suspect:
        return SUSPECT
    if entry.formal == "stated" and _test_of_statement(entry) == "not tested":
        return UNTESTED
    if entry.formal == "stated" and is_false_in_lean(entry):
        return FALSE_STATEMENT
    if entry.formal != "formalized":
        return FORMAL[entry.formal]
    if not entry.locked:
        return UNLOCKED
    return DEFINED if entry.declared == "definition" else FORMAL["formalized"]


def is_negated(entry: EntryStatus) -> bool:
    """Under a refuted entry, a finished Lean proof is one of the negation."""
    return entry.declared == "refuted" and entry.formal in (
        "formalized",
        "unmatched",
        "conditional",
    )


def formal_meaning(entry: EntryStatus) -> str:
    mark = formal_mark(entry)
    meaning = (mark if mark is FALSE_STATEMENT else FORMAL[entry.formal]).meaning
    return f"{meaning} What it proves is the refutation." if is_negated(entry) else meaning


def match_meaning(entry: EntryStatus) -> str:
    implied = "the negation of says" if is_negated(entry) else "says"
    return MATCH[entry.match].meaning.format(implied)


def formal_detail(entry: EntryStatus) -> str:
    """What qualifies the formal status: a range, what is assumed, or a missing sign-off."""
    parts = [entry.lean_range or "some cases only"] if entry.formal == "instances" else []
    if entry.formal == "stated" and any(row.instance for row in entry.lean):
        parts.append(f"proved for {entry.lean_range or 'some cases'}")
    if entry.formal == "stated" and (tested := _test_of_statement(entry)):
        parts.append(tested)
    if entry.assumes:
        is_axiom = all(row.kind == "axiom" for row in entry.lean)
        parts.append(
            f"{'assumed as the axiom' if is_axiom else 'assumes'} {', '.join(entry.assumes)}"
        )
    parts += ["as a refutation"] * is_negated(entry)
    parts += {"proved": ["matches says"], "unproved": ["says not matched"]}.get(entry.match, [])
    parts += ["on the author’s reading"] * entry.is_authors_reading
    parts += [count(len(entry.doubts), "doubt")] * bool(entry.doubts)
    return ", ".join([*parts, "not locked"] if is_unlocked(entry) else parts)


def signature_mark(entry: EntryStatus) -> Mark:
    return _SIGNED if entry.locked else _UNSIGNED


def statement_mark(test: StatementTest) -> Mark:
    mark = _STATEMENT[test.outcome]
    if test.reason and test.outcome == "holds":
        mark = replace(mark, word="holds in part", sign="◐", tone="guess")
    if test.slips and test.outcome == "holds":
        return replace(mark, word="holds, with a doubt", sign="?", tone="open")
    return mark


def is_unlocked(entry: EntryStatus) -> bool:
    return entry.lockable and not entry.locked and not is_false_in_lean(entry)


def outcome_mark(entry: EntryStatus, check: CheckStatus | None = None) -> Mark:
    """The mark of one check, or of all the entry's checks together."""
    outcome = check.outcome if check else entry.empirical
    if outcome == "observed":
        return EXPERIMENTAL.get(check.experimental, OBSERVED) if check else OBSERVED
    if outcome == "unchecked" and not check and any(c.outcome == "observed" for c in entry.checks):
        return replace(OBSERVED, word="unchecked")
    if outcome == "unchecked" and check and check.generated and check.scope:
        return NOTHING_TO_ADD
    if outcome == "unchecked" and (entry.checks or (entry.skipped and entry.says)):
        return EMPIRICAL["skipped"]
    if entry.declared == "refuted" and outcome == "refuted":
        return EXPECTED_COUNTEREXAMPLE
    if entry.declared == "refuted" and outcome == "confirmed":
        return UNEXPECTED_CONFIRMATION if entry.empirical == "confirmed" else NO_COUNTEREXAMPLE
    if outcome == "confirmed" and is_thin([check] if check else entry.checks):
        return THIN
    if outcome == "confirmed" and not check and (entry.unchecked or entry.declared == "conjecture"):
        return IN_PART if entry.unchecked else CONFIRMED_GUESS
    return EMPIRICAL[outcome]


def outcome_with_reach(entry: EntryStatus) -> str:
    mark = outcome_mark(entry)
    thin = ", on thin evidence" * (mark is THIN)
    return ": ".join(filter(None, [mark.word + thin, entry.reach]))


def evidence_detail(entry: EntryStatus) -> str:
    """Where an entry fails, or how far its checks reach."""
    if entry.empirical == "refuted":
        found = next((check.counterexample for check in entry.checks if check.counterexample), None)
        return f"at {shorten(binding_text(found), 48)}" if found else ""
    experiment = f"experiment {entry.experimental}" * (entry.experimental != "none")
    return "; ".join(filter(None, [experiment, entry.reach]))


def closest_call(entry: EntryStatus) -> CheckStatus | str:
    """The check that came closest to a counterexample, or why none did."""
    hunts = [check for check in entry.checks if check.generated == "hunt"]
    if calls := [check for check in entry.checks if check.closest]:
        return min(calls, key=lambda check: check.nearness or 1)
    if confirming := [hunt for hunt in hunts if hunt.outcome == "confirmed"]:
        reasons = dict.fromkeys(hunt.no_closest_call or "none was recorded" for hunt in confirming)
        return "; and for another part, ".join(reasons)
    if hunts:
        return f"the hunt had nothing to add ({hunts[0].scope or 'it did not run'})"
    if entry.says:
        return "the statement has no variables"
    return "only a `says` is hunted, and the entry has none"


def abbreviations(entry: EntryStatus) -> dict[str, str]:
    return {head: body for c in entry.checks for head, body in (c.abbreviations or {}).items()}


def telling_values(check: CheckStatus) -> list[Value]:
    """The sides, and the last few values on the way to them."""
    return [value for value in check.values if value in (*check.sides, *check.values[-4:])]


def finding(check: CheckStatus) -> str:
    """One sentence on what a check found."""
    if check.outcome == "refuted":
        at = f" at {binding_text(check.counterexample)}" if check.counterexample else ""
        head = f"counterexample{at}"
    elif check.outcome == "confirmed":
        reach = f"witness {binding_text(check.witness)}" if check.witness else scope_of(check)
        head = f"confirmed, {reach}" if reach else "confirmed"
    elif check.outcome == "undecided" and check.first_undecided:
        head = f"undecided at {binding_text(check.first_undecided)}"
    else:
        head = "not run" if check.outcome == "unchecked" else check.outcome
    if check.outcome == "unchecked" and check.generated and check.scope:
        return f"nothing to add: {check.scope}"
    if check.outcome == "confirmed" and check.first_undecided is not None:
        head += f"; undecided at {binding_text(check.first_undecided)}"
    return f"{head}: {check.message}" if check.message else head


def finding_in_full(check: CheckStatus) -> str:
    # The values of a check that held are those at its closest call, which `finding` does not name.
    is_unplaced = check.outcome == "confirmed" and check.closest and not check.witness
    shown = () if is_unplaced else check.values
    values = [f"{v.expression} = {value_line(v.value)}" for v in shown]
    claim = [f"claim: {check.claim}"] if check.claim else []
    record = [f"to record it, add: {check.record}"] if check.record else []
    return "\n".join([finding(check), *claim, *values, *record])


def is_left_out(entry: EntryStatus) -> bool:
    """A partial run has skipped nothing of an entry that has nothing to run."""
    return entry.skipped and bool(entry.checks or entry.says or entry.formal == "not-run")


def standing(entry: EntryStatus) -> str:
    """The three axes as one key of STANDING, for the graph."""
    if entry.problems:
        return "inconsistent"
    if entry.proof != "proven":
        return entry.proof
    if is_left_out(entry) or entry.reservations:
        return "open"
    if entry.formal == "formalized":
        return "formalized"
    return "cited" if entry.basis == "cited" else "proven"


def open_entries(status: Status) -> list[EntryStatus]:
    return [e for e in status.entries if e.reservations and not e.problems and not e.skipped]


def verdict(status: Status) -> Mark:
    """The whole run in a word, with a sentence as its meaning."""
    broken = sum(bool(entry.problems) for entry in status.entries)
    skipped = sum(entry.skipped for entry in status.entries)
    unsettled = len(open_entries(status))
    caveats = ""
    if skipped:
        total = len(status.entries)
        caveats += f" This run covered only {total - skipped:,} of {total:,} entries."
    if unsettled:
        caveats += f" Open points remain in {count(unsettled, 'entry', 'entries')}."
    if status.baseline:
        worse = sum(any(f.baseline == "worse" for f in e.findings) for e in status.entries)
        fallen = count(worse, "entry is", "entries are") if worse else "Nothing is"
        caveats += f" {fallen} worse than in the baseline, {status.baseline}."
    if broken or not status.consistent:
        where = f" in {count(broken, 'entry', 'entries')}" if broken else ""
        sentence = f"The evidence disagrees with what the ledger declares{where}."
        return Mark("Inconsistent", "✗", "bad", sentence + caveats)
    sentence = "No evidence contradicts what the ledger declares." + caveats
    if status.passed is False and status.baseline:
        return Mark("Consistent, but worse than the baseline", "!", "bad", sentence)
    if status.passed is False:
        return Mark("Consistent, but fails --strict", "!", "bad", sentence)
    if skipped:
        return Mark("Consistent in a partial run", "△", "open", sentence)
    if unsettled:
        return Mark("Consistent, with open points", "△", "open", sentence)
    return Mark("Consistent", "✓", "good", sentence)


def marks(entry: EntryStatus) -> dict[str, Mark]:
    """The entry's mark on each axis."""
    return {
        "proof": proof_mark(entry),
        "formal": formal_mark(entry),
        "empirical": outcome_mark(entry),
    }


def marks_in_full(entry: EntryStatus) -> list[tuple[Mark, str]]:
    """Each axis's mark, with the words that qualify it."""
    details = (proof_detail(entry), formal_detail(entry), evidence_detail(entry))
    return list(zip(marks(entry).values(), details, strict=True))
