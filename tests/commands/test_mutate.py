import json


def test_mutants_show_tight_bounds_and_needed_premises(project):
    project.save(
        {"id": "tight", "checks": [{"for": {"n": "1..9"}, "claim": "n <= n * n"}]},
        {"id": "slack", "checks": [{"for": {"n": "1..9"}, "claim": "n <= 100.00000000000000001"}]},
        {
            "id": "premises",
            "checks": [
                {"for": {"n": "1..9"}, "where": "n > 4 and n != 7", "claim": "n * n < 2**n"}
            ],
        },
        {
            "id": "implied",
            "checks": [{"for": {"n": "2..9"}, "claim": "implies(n == 4, n % 2 == 0)"}],
        },
        {"id": "broken", "checks": [{"claim": "2 <= 1"}]},
    )
    done = project.run("mutate", "theorems", "--json", "--workers=1")
    checks = {check["id"]: check for check in json.loads(done.stdout)["checks"]}

    def verdict(id, mutated):
        (found,) = (m for m in checks[id]["mutants"] if m["change"].endswith(f"->  {mutated}"))
        return found["verdict"], found["counterexample"]

    assert verdict("tight", "n < n * n") == ("killed", {"n": 1})
    assert verdict("slack", "n < 100.00000000000000001") == ("survived", None)
    assert verdict("premises", "(dropped)") == ("killed", {"n": 2})
    assert verdict("premises", "n >= 4") == ("killed", {"n": 4})
    assert verdict("premises", "n > 4") == ("survived", None)
    assert verdict("implied", "n % 2 == 0") == ("killed", {"n": 3})
    assert verdict("implied", "1..9") == ("survived", None)
    assert (checks["broken"]["outcome"], checks["broken"]["mutants"]) == ("refuted", [])
    assert "the bound is tight" in project.run("mutate", "theorems", "--only", "tight").stdout


def test_only_a_bound_that_is_reached_is_called_tight(project):
    claims = ["1 / (n + 1) <= 1", "0 <= n <= n + 5 <= n + 5", "n == n <= n + 9"]
    project.save({"id": "a", "checks": [{"for": {"n": "1..9"}, "claim": c} for c in claims]})
    checks = json.loads(project.run("mutate", "theorems", "--json").stdout)["checks"]
    tight = [
        mutant["change"].partition("->  ")[2]
        for check in checks
        for mutant in check["mutants"]
        if "tight" in mutant["meaning"]
    ]
    assert tight == ["0 <= n <= n + 5 < n + 5", "0 <= n <= n + 5 <= n + 5 - 1"]
