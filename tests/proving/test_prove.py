"""`prove`, as its users run it. Lean is slow to start, so each test holds many cases."""

import signal
import time

import pytest

from theorem_ledger.checks import Plan
from theorem_ledger.ledger import load

pytestmark = pytest.mark.lean

LEDGER = """\
    # My notes.
    format: 1
    fields: [mathematics]
    abbreviations:
      moves(n): 0 if n == 0 else 2*moves(n - 1) + 1
    entries:
      - id: odd-sum  # by induction
        statement: A sum.
        status: conjecture
        says: all(sum(2*k + 1 for k in range(n)) == n**2 for n in 0..)

      # A comment between entries.
      - {id: 6 divides, statement: A remainder., status: proven, source: Folklore,
         says: "all((n**3 - n) % 6 == 0 for n in 0..)"}
      - id: max
        statement: Its id is a name in Lean.
        status: conjecture
        says: all(max(n, 1) > 0 for n in 0..)
      - id: moves
        statement: A recursion.
        status: conjecture
        says: all(moves(n) + 1 == max(2**n, 1) for n in 0..)
      - id: euler
        statement: Its counterexample is not recorded.
        status: refuted
        says: all(is_prime(n**2 + n + 41) for n in 0..)
      - id: part
        statement: Every square is at most 25.
        status: conjecture
        says: all(n*n <= 25 for n in 0..5)
        unchecked: Every n above 5.
      - id: late
        statement: It is false, though not at small values.
        status: conjecture
        says: all(n != 10**30 for n in 0..)
      - id: junk
        statement: In Lean, 1/0 is 0.
        status: conjecture
        says: all(1/n <= 1 for n in 0..3)
      - id: wrongly-refuted
        statement: It is true.
        status: refuted
        says: all(n + 0 == n for n in 0..)
        counterexample: {n: 1}
      - id: real
        statement: It has no translation.
        status: conjecture
        says: sqrt(2) > 1
"""
MANIFEST = '{"version": "1.1.0", "name": "Mine", "packages": []}'
EASY = {"id": "easy", "says": "all(n < n + 1 for n in 0..)"}


def files(project):
    found = (path for path in project.ledger.rglob("*") if ".lake" not in path.parts)
    return {path: path.read_bytes() for path in found if path.is_file()}


def test_from_a_bare_ledger_to_formalized(project):
    file = project.write("theorems/main.yaml", LEDGER)
    before = file.read_text().splitlines()
    done = project.run("prove", "theorems")
    assert done.returncode == 0, done.stderr
    assert "odd-sum: proved by Proved.odd_sum. Lean proves it: set `status: proven`" in done.stdout
    assert "late is left: no proof was found\n    n : Nat\n    ⊢ ¬n = 10 ^ 30" in done.stdout
    assert "real is left: `sqrt` has no Lean name" in done.stdout
    assert "part is left: its `says` leaves out what is `unchecked`" in done.stdout
    assert done.stdout.count("Lean proves it") == 3
    changed = [line for line in before if line not in file.read_text().splitlines()]
    assert [line.strip() for line in changed] == ['says: "all((n**3 - n) % 6 == 0 for n in 0..)"}']
    assert not any(b"sorry" in text for text in files(project).values())

    entries = project.check("--effort=0.01").entries
    proved = {id for id, entry in entries.items() if entry["formal"] != "none"}
    assert proved == {"odd-sum", "6 divides", "max", "moves", "euler"}
    assert {(entries[id]["formal"], entries[id]["match"]) for id in proved} == {
        ("formalized", "proved")
    }

    first = files(project)
    again = project.run("prove", "theorems", "--only=odd-sum", "--only=euler")
    assert "0 proved, 0 left, 2 with Lean already." in again.stdout
    assert files(project) == first

    assert "moves" in Plan(load(project.ledger)).lean_names
    file.write_text(file.read_text().replace("moves(n - 1) + 1", "moves(n - 1) + 2"))
    assert "moves" not in Plan(load(project.ledger)).lean_names  # Its definition is now another.


def test_in_a_project_of_ones_own(project):
    lakefile = '# Mine.\nname = "Mine"\n\n[[lean_lib]]\nname = "Mine"\n'
    project.write("theorems/lean/lakefile.toml", lakefile)
    project.write("theorems/lean/Proved/Theorems.lean", "-- Mine too.\n")
    project.write(
        "theorems/lean/Mine.lean",
        """\
        theorem lander : 27^5 + 84^5 + 110^5 + 133^5 = 144^5 := by decide
        theorem other : 2 + 2 = 4 := rfl
        theorem forty : 40 * 40 + 40 + 41 = 41 * 41 := rfl
        """,
    )
    fifth = {
        "status": "refuted",
        "says": {
            "for": dict.fromkeys("abcde", "1.."),
            "claim": "a**5 + b**5 + c**5 + d**5 != e**5",
        },
        "counterexample": {"a": 133, "b": 110, "c": 84, "d": 27, "e": 144},
    }
    euler = {
        "status": "refuted",
        "says": "all(is_prime(n*n + n + 41) for n in 0..)",
        "counterexample": {"n": 40},
    }
    project.save(
        {"id": "lander", **fifth, "lean": ["lander"]},
        {"id": "unrelated", **fifth, "lean": ["other"]},
        {"id": "forty", **euler, "lean": ["forty"]},
        {"id": "new-euler", **euler, "lean": ["Proved.gone"]},
        {"id": "new-gauss", "says": "all(2*sum(k for k in 1..n) == n*(n + 1) for n in 0..)"},
        {
            "id": "new-square",
            "says": "all(4*sum(k for k in 1..n)**2 == (n*(n + 1))**2 for n in 0..)",
            "depends_on": ["new-gauss"],
        },
        lean_project="lean",
    )
    assert "3 proved, 0 left" in project.run("prove", "theorems", "--only=new-*").stdout
    assert (project.ledger / "lean/lakefile.toml").read_text().startswith(lakefile)
    assert (project.ledger / "lean/Proved/Theorems.lean").read_text() == "-- Mine too.\n"
    matches = {id: entry["match"] for id, entry in project.check("--effort=0.01").entries.items()}
    assert matches == {
        "lander": "proved",
        "unrelated": "unproved",
        "forty": "none",  # as before `is_prime` came into the project
        **dict.fromkeys(["new-euler", "new-gauss", "new-square"], "proved"),
    }


def test_a_proof_that_does_not_match_is_taken_back(project):
    project.write("theorems/lean/lakefile.toml", 'name = "Mine"\n[[lean_lib]]\nname = "Mine"\n')
    project.write("theorems/lean/lake-manifest.json", MANIFEST)
    project.write("theorems/lean/Mine.lean", "def wrong (_ : Int) := true\n")
    project.save(
        {"id": "false", "says": "all(is_prime(n) for n in 0..)"},
        lean_project="lean",
        lean_words={"is_prime": "wrong"},
    )
    before = files(project)
    done = project.run("prove", "theorems")
    assert "false is left: its proof was not accepted" in done.stdout
    assert "Lean proves it" not in done.stdout
    assert files(project) == before


def test_the_library_is_added_to_a_lakefile_in_lean_once(project):
    lakefile = "import Lake\nopen Lake DSL\npackage Mine\nlean_lib Mine -- without a last line end"
    file = project.write("theorems/lean/lakefile.lean", lakefile)
    project.write("theorems/lean/Mine.lean", "theorem mine : 1 = 1 := rfl\n")
    project.save(EASY, {"id": "next", "says": "2 + 2 == 4"}, lean_project="lean")
    assert "1 proved, 0 left" in project.run("prove", "theorems", "--only=easy").stdout
    first = file.read_text()
    assert first.startswith(f"{lakefile}\n\nlean_lib Proved where\n")
    assert "1 proved, 0 left" in project.run("prove", "theorems", "--only=next").stdout
    assert file.read_text() == first
    assert not file.with_suffix(".toml").exists()


def test_ctrl_c_takes_everything_back(project):
    project.write("theorems/lean/lakefile.toml", 'name = "Mine"\n[[lean_lib]]\nname = "Mine"\n')
    project.write("theorems/lean/lake-manifest.json", MANIFEST)
    project.write("theorems/lean/Mine.lean", "theorem mine : 1 = 1 := rfl\n")
    project.save(EASY, lean_project="lean")
    before, written = files(project), project.ledger / "lean/Proved/Theorems.lean"
    with project.start("prove", "theorems") as process:
        while not written.exists():  # Its build and audit then take seconds.
            assert process.poll() is None, process.communicate()
            time.sleep(0.01)
        assert files(project) != before
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=120)
    assert process.returncode == 130, stderr
    assert "proved" not in stdout
    assert "Traceback" not in stderr
    assert files(project) == before
    assert not written.parent.exists()


def test_the_bundled_ledger_is_not_changed_by_default(project):
    done = project.run("prove")
    assert done.returncode == 2
    assert "give the path of one" in done.stderr
