import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from theorem_ledger.checks import Options, Session
from theorem_ledger.lean_bridge import Lock, formal_evidence
from theorem_ledger.ledger import Entry, Evidence, Ledger, Location, judge, load

LAKEFILE = 'name = "tiny"\ndefaultTargets = ["Tiny"]\n[[lean_lib]]\nname = "Tiny"\n'


@pytest.fixture(scope="session")
def write_files():
    def write(folder, files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def new_project(lake, tmp_path_factory, write_files):
    """A Lake project. Unless the files bring a lakefile, it has the one library `Tiny`."""

    def create(files):
        defaults = {"lean-toolchain": "leanprover/lean4:v4.33.0\n"}
        if "lakefile.lean" not in files:
            defaults["lakefile.toml"] = LAKEFILE
        return write_files(tmp_path_factory.mktemp("lean") / "my próofs", defaults | files)

    return create


@pytest.fixture(scope="session")
def judged():
    """The status of each entry, by id, given an audit and a lock."""

    def statuses(entries, audit, lock):
        ledger = Ledger(Path(), entries={entry.id: entry for entry in entries})
        evidence = Evidence(formal=formal_evidence(entries, audit, lock) if audit else {})
        return {row.id: row for row in judge(ledger, evidence).entries}

    return statuses


@pytest.fixture(scope="session")
def verdict(judged):
    """The status of an entry that names some declarations."""

    def status(audit, *names, status="proven", **options):
        entry = Entry("entry", "A statement.", status, Location(Path()), lean=names, **options)
        return judged([entry], audit, Lock())["entry"]

    return status


@pytest.fixture(scope="session")
def audited(lake):
    """The status of each entry of a ledger file, by id, from Lean alone."""

    def statuses(file, *, lock=False):
        ledger = load(file)
        with closing(Session(ledger, Options())) as run:
            run.start_lean()
            if lock:
                run.sign_off(None)
            evidence = run.evidence(ledger.entries.values(), ())
        return {row.id: row for row in judge(ledger, evidence).entries}

    return statuses
