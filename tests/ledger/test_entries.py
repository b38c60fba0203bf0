import pytest

from theorem_ledger import ledger


def only_entry(path):
    (entry,) = ledger.load(path).entries.values()
    return entry


@pytest.mark.parametrize(
    "typed", ["no", "1.10", "0110", "1:30", "1e3", "2024-01-01", "lem:α", "a'"]
)
def test_scalars_are_kept_as_typed(save_entry, typed):
    entry = only_entry(save_entry(f"id: {typed}\ntitle: {typed}"))
    assert (entry.id, entry.title) == (typed, typed)


def test_status_may_be_in_any_case(save_entry):
    assert only_entry(save_entry("status: Proven\nsource: Euclid")).status == "proven"


def test_a_denial_is_not_steered_to_proven(save_entry, problems):
    assert "did you mean" not in problems(save_entry("status: unproven"))[0]


@pytest.mark.parametrize(
    ("lines", "start", "cause"),
    [
        ("status: proven\nstatus: refuted\nproof: p", "4:5", "the first is at a.yaml:3:5"),
        ("status: proved", "3:13", "did you mean `proven`?"),
        ("status: proven\nproof: null", "3:5", "needs a `proof`"),
        ("status: proven\nprof: p", "4:5", "did you mean `proof`?"),
        ("uses: [b]", "3:5", "did you mean `depends_on`?"),
        ("claim: x", "3:5", "belongs in a check"),
        ("statement:", "3:15", "`statement` is empty"),
        ("statement: #ones", "3:15", "`#` starts a comment"),
        ("statement: [0, 1]", "3:16", "single quotes"),
        ("statement: [0, 1] is compact", "3:23", "single quotes"),
        ("statement: Let f: A -> B", "3:21", "cannot hold `: `"),
        ("statement: !x holds", "3:16", "as a tag"),
        ("statement: *bold* text", "3:", "single quotes"),
        ("statement: 'Euler's'", "3:23", "closing quote"),
        ("statement: 'open", "3:16", "never closed"),
        (r'statement: "$\beta \neq \theta$"', "3:18", r"`\beta`"),
        (r'statement: "$\nu$"', "3:18", "single quotes"),
        (r'statement: "$\tdeg(f)$"', "3:18", "single quotes"),
        (r'statement: "$$a \times b$$"', "3:21", "single quotes"),
        (r'statement: "\rho"', "3:17", "single quotes"),
        (r'statement: "$\Lambda$"', "3:18", "single quotes"),
        (r'statement: "$\sum$"', "3:18", r"`\sum`"),
        (r'statement: "$\xi$"', "3:18", r"`\xi`"),
        ('statement: "one\n  $\\tau$"', "4:8", r"`\tau`"),
        ("id: a\u200b", "3:9", "invisible"),
        ("id: " + "a" * 201, "3:9", "limit of 200"),
        ("checks: [{claims: x}]", "3:15", "did you mean `claim`?"),
        ("checks: [x == 1]", "3:14", "must be a mapping"),
        ("checks: [{for: {n: 1..2}}]", "3:14", "tests nothing"),
        ("checks: [{train: {function: f}}]", "3:22", "tests nothing"),
        ("checks: [{claim: x, where: }]", "3:", "`where` is empty"),
        ("checks: [{claim: x, for: {}}]", "3:30", "their domains"),
        ("checks: [{claim: x, python: m:f}]", "3:25", "both `python` and `claim`"),
        ("checks: [{for: {n: 1}, exists: {m: 1}, claim: x}]", "3:28", "both `for` and `exists`"),
        ("checks: [{claim: x, for: {n: 1, 2}}]", "3:37", "a comma ends a value"),
        ("checks: [{claim: x, for: {n:1..3}}]", "3:31", "space after its colon"),
        ("checks: [{claim: x, for: {lambda: 1..3}}]", "3:31", "cannot name a variable"),
        ("checks: [{claim: x, seconds: nan}]", "3:34", "positive number"),
        ("checks: [{claim: x, examples: 0}]", "3:35", "positive whole number"),
    ],
)
def test_a_fault_gives_one_located_problem(save_entry, problems, lines, start, cause):
    (problem,) = problems(save_entry(lines))
    assert problem.startswith(f"a.yaml:{start}")
    assert cause in problem


def test_all_problems_are_gathered(save_entry, problems):
    assert len(problems(save_entry("status: x\ncolour: red\ndepends_on: b\nchecks: [{}]"))) == 4


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"one\ntwo"', "one\ntwo"),
        (r'"$\\nu$\nu \u00e9"', "$\\nu$\nu é"),
        (r'"$$\nx = 1\n$$"', "$$\nx = 1\n$$"),
        (r"'$\beta$, f([a], {b})'", r"$\beta$, f([a], {b})"),
        ("a\u2028b", "a\u2028b"),
    ],
)
def test_deliberate_text_is_kept(save_entry, typed, meant):
    assert only_entry(save_entry(f"statement: {typed}")).statement == meant


@pytest.mark.parametrize(
    "lines",
    [
        "statement: f(x) = #ones of x",
        "statement: f(x) is the # of ones",
        "statement: f(x) =  # of ones",
        "statement: It is hard. #P is too",
        "title: #P is hard",
    ],
)
def test_text_that_yaml_cuts_is_refused(save_entry, problems, lines):
    (problem,) = problems(save_entry(lines))
    assert problem.startswith("a.yaml:3:")
    assert "quote" in problem


@pytest.mark.parametrize(
    ("lines", "warned"),
    [
        ("statement: It is odd. # why?", True),
        ("status: refuted #really", True),
        ("proof: |\n  Easy.\n  checks: [{claim: x}]", True),
        ("statement: Counting them is\n  #P-hard.", True),
        ("checks: [{claim: x}]\nstatement: It is odd.\n  # why?", False),
        ("statement: It is odd\n#title: Odd", False),
        ("checks:\n- claim: n > 0\n  for:\n    n:\n    - 5\n      - 4", True),
        ("statement: f(x)  # a comment", False),
        ("statement: 'f(x) = #ones' # a comment", False),
        ("status: refuted # a comment", False),
    ],
)
def test_text_that_yaml_misplaces_is_warned_of(save_entry, lines, warned):
    warnings = ledger.load(save_entry(lines)).warnings
    assert len(warnings) == warned
    assert all(warning.location.line in (3, 4, 8) for warning in warnings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("models(n, 2)", "models(n, 2)"),
        ("sample(models(n,2),\n  10)", "sample(models(n,2), 10)"),
        ("1..min(n, 3)", "1..min(n, 3)"),
        ('f([0, 1], "a, b")', 'f([0, 1], "a, b")'),
        ("[f(1, 2), xs[0], (1, 2)]", ["f(1, 2)", "xs[0]", "(1, 2)"]),
        ('["(", ")"]', ["(", ")"]),
        ('[[1, 2], [[], "01"]]', ["[1, 2]", '[[], "01"]']),
    ],
)
def test_commas_inside_calls_stay_in_the_value(save_entry, typed, meant):
    entry = only_entry(save_entry(f"checks: {{for: {{m: {typed}, z: 1..2}}, claim: g(m, z)}}"))
    (check,) = entry.checks
    domain = check.variables[0].domain
    assert ([item.text for item in domain] if isinstance(domain, tuple) else domain.text) == meant
    assert (check.variables[1].name.text, check.claim.text) == ("z", "g(m, z)")


@pytest.mark.parametrize("typed", ["x", "'x'", '" x"', "&c x", "&c 'x'", ">-  # why\n\n    x"])
def test_an_expression_is_located_at_its_first_character(save_entry, typed):
    path = save_entry(f"checks:\n- claim: {typed}")
    place = only_entry(path).checks[0].claim.location
    assert path.read_text().splitlines()[place.line - 1][place.column - 1] == "x"


def test_each_kind_of_check_is_told_apart(save_entry):
    checks = "{claim: x}, {exists: {n: 1}, claim: x}, {python: m:f}"
    entry = only_entry(save_entry(f"checks: [{checks}, {{train: {{function: f, fits_with: 1}}}}]"))
    assert [check.kind for check in entry.checks] == ["for", "exists", "python", "train"]
