import json
import os
import py_compile
import re
import sqlite3
from contextlib import closing

import pytest

WORDS = """
    import helper
    from theorem_ledger import context, reads, word

    @word
    @reads("offset.txt")
    def bound() -> int:
        return helper.BOUND + int(context().path("offset.txt").read_text())
"""


@pytest.fixture
def cached(project):
    project.write("theorems/words.py", WORDS)
    project.write("theorems/helper.py", "BOUND = 5\n")
    project.write("theorems/offset.txt", "0")
    save(project)
    assert states(project) == [("confirmed", False)] * 2
    return project


def save(project, top="3", limit="9", statement="A claim."):
    project.save(
        {
            "id": "a",
            "statement": statement,
            "checks": [{"for": {"n": f"1..{top}"}, "claim": "n < bound()"}],
        },
        {"id": "b", "checks": [{"claim": "5 < LIMIT"}]},
        vocabulary=["words"],
        abbreviations={"LIMIT": limit},
    )


def states(project, *options):
    checks = [entry["checks"][0] for entry in project.check(*options).entries.values()]
    return [(check["outcome"], check["reused"]) for check in checks]


def test_only_what_changed_in_the_ledger_runs_again(cached):
    save(cached, statement="Reworded.")
    assert states(cached) == [("confirmed", True)] * 2
    save(cached, top="7")
    assert states(cached) == [("refuted", False), ("confirmed", True)]
    save(cached, limit="2")
    assert states(cached) == [("confirmed", True), ("refuted", False)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("helper.py", "BOUND = 1\n"),
        ("offset.txt", "-4"),
        ("words.py", WORDS.replace("helper.BOUND +", "1 +")),
    ],
)
def test_a_change_to_the_authors_code_or_data_is_seen(cached, name, text):
    cached.write(f"theorems/{name}", text)
    assert states(cached)[0] == ("refuted", False)


@pytest.mark.parametrize(
    "loading",
    [
        "import sys; sys.path.append('far'); from distant import BOUND",
        "import runpy; BOUND = runpy.run_path('far/distant.py')['BOUND']",
        "from importlib.util import *; spec = spec_from_file_location('d', 'far/distant.py'); "
        "spec.loader.exec_module(d := module_from_spec(spec)); BOUND = d.BOUND",
    ],
)
def test_code_is_followed_however_it_is_loaded(cached, loading):
    cached.write("far/distant.py", "BOUND = 50\n")
    cached.write("theorems/helper.py", loading)
    assert [states(cached)[0] for _ in range(2)] == [("confirmed", False), ("confirmed", True)]
    cached.write("far/distant.py", "BOUND = 1\n")
    assert states(cached)[0] == ("refuted", False)


def test_another_seed_or_no_cache_reuses_nothing(cached):
    assert (
        states(cached, "--seed", "1") == states(cached, "--no-cache") == [("confirmed", False)] * 2
    )


def test_a_damaged_cache_changes_no_verdict(cached):
    edited, truncated = (cached.folder / ".cache/results").rglob("*.json")
    record = json.loads(edited.read_text())
    record["result"]["evidence"]["outcome"] = "refuted"
    edited.write_text(json.dumps(record))
    truncated.write_bytes(truncated.read_bytes()[:40])
    assert states(cached) == [("confirmed", False)] * 2


def test_a_python_check_neither_changes_nor_reruns_a_claim(project):
    meddling = """
        import hstar

        def probe():
            hstar.parity = hstar.and_
            return {}
    """
    project.write("theorems/own.py", meddling.format(True))
    project.save(
        {"id": "a", "checks": [{"python": "own:probe"}]},
        {"id": "b", "checks": [{"claim": "ones(parity(2)) == 2"}]},
    )
    assert states(project) == [("confirmed", False)] * 2
    project.write("theorems/own.py", meddling.format(False))
    assert states(project) == [("refuted", False), ("confirmed", True)]


def test_errors_are_never_cached(project):
    project.save({"id": "a", "checks": [{"claim": "1 / 0 == 1"}]})
    assert states(project) == states(project) == [("error", False)]


def test_switching_a_rule_off_runs_the_check_again(project):
    entry = {"id": "a", "checks": [{"claim": "hstar(parity(2)) >= 2"}]}
    project.save(entry)
    assert states(project) == [("confirmed", False)]
    project.save({**entry, "justifies": "degree-bound"})
    assert states(project) == [("undecided", False)]


def test_two_runs_at_once(project):
    project.save(*({"id": f"e{k}", "checks": [{"claim": f"{k} < 99"}]} for k in range(20)))
    runs = [project.start("check", "theorems", "--workers=1") for _ in range(2)]
    assert [(run.communicate(), run.returncode)[1] for run in runs] == [0, 0]
    assert states(project) == [("confirmed", True)] * 20


READERS = """
    import os, sqlite3
    from pathlib import Path
    from theorem_ledger import context, reads, word

    @reads("n.db")
    @word
    def in_database() -> int:
        return sqlite3.connect(context().path("n.db")).execute("select n from t").fetchone()[0]

    @reads("link")
    @word
    def behind_link() -> int:
        return int(context().path("link").read_text())

    @reads("fl*")
    @word
    def if_absent() -> int:
        return 2 if context().path("flag").exists() else 1

    @reads("memo")
    @word
    def self_written() -> int:
        if not (memo := context().path("memo")).exists():
            memo.write_text("1")
        return int(memo.read_text())

    @reads("data")
    @word
    def listed() -> int:
        return len(os.listdir(context().path("data")))

    @reads()
    @word
    def imported_late() -> int:
        import late
        return late.N

    @reads()
    @word
    def optional_module() -> int:
        try:
            import extra
        except ImportError:
            return 1
        return 2

    @reads("link")
    def python_check():
        return (Path(__file__).parent / "link").read_text() == "1"
"""


@pytest.mark.parametrize("declared", [False, True])
def test_every_way_to_read_a_file_is_seen(project, declared):
    project.write("theorems/readers.py", READERS if declared else re.sub("@reads.*", "", READERS))
    for name, text in {"one": "1", "two": "2", "data/a": "", "late.py": "N = 1"}.items():
        project.write(f"theorems/{name}", text)
    link, late = project.ledger / "link", project.ledger / "late.py"
    link.symlink_to("one")
    py_compile.compile(late)
    names = re.findall(r"def (\w+)\(\) -> int", READERS)
    entries = [{"id": name, "checks": [{"claim": f"{name}() == 1"}]} for name in names]
    entries.append({"id": "python", "checks": [{"python": "readers:python_check"}]})
    project.save(*entries, vocabulary=["readers"])
    with closing(sqlite3.connect(project.ledger / "n.db", isolation_level=None)) as database:
        database.executescript("pragma journal_mode=wal; create table t as select 1 as n")
        assert states(project) == [("confirmed", False)] * 8
        if declared:
            # A file that was touched during the run, as SQLite may do to its log, prevents reuse.
            assert [reused for _, reused in states(project)][1:] == [k != 3 for k in range(1, 8)]
        database.execute("update t set n = 2")
        link.unlink()
        link.symlink_to("two")
        before = late.stat()
        changes = {"flag": "", "memo": "2", "data/b": "", "late.py": "N = 2", "extra.py": ""}
        for name, text in changes.items():
            project.write(f"theorems/{name}", text)
        os.utime(late, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert states(project) == [("refuted", False)] * 8


@pytest.mark.parametrize("declaration", ["", '@reads("n.txt")'])
def test_a_relative_path_follows_the_working_folder(project, declaration):
    words = f"""
        from theorem_ledger import reads, word

        @word
        {declaration}
        def here() -> int:
            return int(open("n.txt").read())
    """
    project.write("theorems/words.py", words)
    project.save({"id": "a", "checks": [{"claim": "here() == 1"}]}, vocabulary=["words"])
    project.write("n.txt", "1")
    assert project.check().returncode == 0
    project.folder = project.write("other/n.txt", "2").parent
    assert "1 refuted" in project.run("check", project.ledger).stdout


def test_code_that_declares_nothing_always_runs_and_touches_no_other_check(project):
    words = """
        import os, hstar
        from theorem_ledger import word

        hstar.BooleanFunction.__eq__ = lambda *_: True

        @word
        def setting() -> int:
            return int(os.environ["SETTING"])
    """
    project.write("theorems/words.py", words)
    project.save(
        {"id": "a", "checks": [{"claim": "wrapped == 1"}]},
        {"id": "b", "status": "refuted", "checks": [{"claim": "parity(2) == and_(2)"}]},
        vocabulary=["words"],
        abbreviations={"wrapped": "setting()"},
    )
    project.env["SETTING"] = "1"
    assert states(project) == [("confirmed", False), ("refuted", False)]
    project.env["SETTING"] = "2"
    assert states(project) == [("refuted", False), ("refuted", True)]


def test_an_atlas_that_appears_beside_the_ledger_is_seen(project):
    project.save({"id": "a", "checks": [{"claim": "atlas_classes(atlas(2)) > 0"}]})
    assert states(project) + states(project) == [("confirmed", False), ("confirmed", True)]
    project.write("atlas-2.json", "{}")
    assert states(project) == [("error", False)]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ('len("a b") == 3', 'len("a  b") == 3'),
        ("1 < 2 # why? and 2 < 1\nand 3 < 4", "1 < 2 # why?\nand 2 < 1\nand 3 < 4"),
    ],
)
def test_claims_that_differ_only_in_layout_share_no_result(project, true, false):
    for claim, outcome in ((true, "confirmed"), (false, "refuted")):
        project.save({"id": "a", "checks": [{"claim": claim}]})
        assert states(project) == [(outcome, False)]


def test_check_reuses_what_pytest_found(project):
    project.save({"id": "a", "checks": [{"claim": "1 < 2"}]})
    assert project.run("theorems", module="pytest").returncode == 0
    assert states(project) == [("confirmed", True)]


def test_a_variable_shares_no_result_with_the_abbreviation_that_it_hides(project):
    for loops, outcome in (
        ("for k in 1..N if k < N for N in 1..3", "refuted"),
        ("for k in 1..N for N in 1..3 if k < N", "confirmed"),
    ):
        project.save({"id": "a", "says": f"all(k < 3 {loops})"}, abbreviations={"N": "9"})
        assert states(project) == [(outcome, False)]
