import json
from dataclasses import replace
from pathlib import Path

import pytest

from theorem_ledger.lean_bridge import Audit, LeanError, Lock, read_lock, write_lock
from theorem_ledger.lean_bridge.results import Declaration, Definition
from theorem_ledger.ledger import Drift, Entry, Location

PLACE = Location(Path())

SIZE = Definition("size", "def size := 3", "s")
AUDIT = Audit(
    "4.33.0",
    {
        "a": Declaration("a", (), "theorem", statement="size ≤ 3", hash="a", definitions=(SIZE,)),
        "b": Declaration("b", (), "theorem", statement="1 = 1", hash="b"),
        "gap": Declaration("gap", ("gap uses sorry",), "theorem", statement="False", hash="g"),
    },
)
FIRST = Entry("first", "The size is\nsmall.", "proven", PLACE, lean=("a",))
CASES = Entry("cases", "Always.", "proven", PLACE, lean_instances=("b",), lean_range="n = 1")


@pytest.fixture
def path(tmp_path):
    assert write_lock(tmp_path / "ledger.lock", [FIRST, CASES], AUDIT) == ["first", "cases"]
    return tmp_path / "ledger.lock"


def test_statuses_before_and_after_locking(path, judged):
    claims = [
        FIRST,
        CASES,
        Entry("prose", "", "proven", PLACE),
        Entry("other", "", "proven", PLACE, lean=("unaudited",)),
    ]
    for lock, locked in ((Lock(), False), (read_lock(path), True)):
        verdicts = judged(claims, AUDIT, lock)
        assert [v.formal for v in verdicts.values()] == [
            "formalized",
            "instances",
            "none",
            "not-run",
        ]
        assert [v.locked for v in verdicts.values()] == [locked, locked, False, False]
    assert judged([FIRST], None, read_lock(path))["first"].formal == "not-run"


@pytest.mark.parametrize(
    ("claim", "what", "old", "new"),
    [
        (replace(FIRST, statement="Tiny."), "prose statement", FIRST.statement, "Tiny."),
        (replace(FIRST, lean=("a", "b")), "list of Lean declarations", "a", "a, b"),
        (replace(FIRST, lean=("b",)), "Lean statement of a", "size ≤ 3", ""),
        (replace(CASES, lean=("b",)), "list of Lean declarations", "b (instance)", "b"),
        (
            replace(FIRST, status="refuted"),
            "role of the Lean proof",
            "Lean has the statement",
            "Lean refutes the statement",
        ),
        (replace(CASES, lean_range="n < 9"), "range of the Lean instances", "n = 1", "n < 9"),
    ],
)
def test_an_edited_entry_drifts_until_it_is_locked_again(path, claim, what, old, new, judged):
    verdict = judged([claim], AUDIT, read_lock(path))[claim.id]
    assert verdict.formal == "drifted"
    assert Drift(what, old, new) in verdict.drift
    assert write_lock(path, [claim], AUDIT, only=[claim.id]) == [claim.id]
    assert judged([claim], AUDIT, read_lock(path))[claim.id].locked
    assert read_lock(path).entries.keys() == {"first", "cases"}


def test_rewrapped_prose_is_not_drift(path, judged):
    claim = replace(FIRST, statement="The size\r\nis small.\n")
    assert judged([claim], AUDIT, read_lock(path))["first"].locked


def test_an_unverified_entry_is_never_pinned_and_keeps_its_old_pin(path):
    before = path.read_bytes()
    claims = [
        replace(FIRST, lean=("gap",)),
        CASES,
        Entry("new", "", "proven", PLACE, lean=("gap",)),
    ]
    assert write_lock(path, claims, AUDIT) == []
    assert path.read_bytes() == before


def test_an_entry_without_declarations_is_warned_of_and_then_unpinned(path, judged):
    claims = [replace(FIRST, lean=())]
    assert "no longer names" in judged(claims, AUDIT, read_lock(path))["first"].warnings[0]
    assert write_lock(path, claims, AUDIT) == ["cases", "first"]
    assert read_lock(path) == Lock()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_lock_survives_an_editor(path, encoding):
    lock = read_lock(path)
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_lock(path) == lock


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ("[" * 100_000, "damaged"),
        ("{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}", r"lock:2:1: .*merge conflict"),
        (json.dumps({"format": 2, "entries": {}}), "Upgrade"),
        (json.dumps({"format": 1, "entries": {"first": {"lean": [3]}}}), "damaged"),
    ],
    ids=["empty", "list", "deep", "conflict", "newer", "shape"],
)
def test_a_damaged_lock_is_refused_and_left_alone(path, text, cause):
    path.write_text(text)
    with pytest.raises(LeanError, match=cause):
        write_lock(path, [FIRST], AUDIT)
    assert path.read_text() == text


def test_a_lock_that_does_not_tell_a_refutation_from_a_proof_learns_it(tmp_path, judged):
    path, refuted = tmp_path / "ledger.lock", replace(FIRST, status="refuted")
    write_lock(path, [refuted], AUDIT)
    path.write_text(
        Lock({"first": replace(read_lock(path).entries["first"], refutes=None)}).to_text()
    )
    assert judged([refuted], AUDIT, read_lock(path))["first"].locked
    write_lock(path, [refuted], AUDIT)
    assert judged([FIRST], AUDIT, read_lock(path))["first"].formal == "drifted"
