"""Transformers that a ledger writes down, against arithmetic that is done by hand."""

import re
from pathlib import Path

import pytest

from theorem_ledger import LedgerError
from theorem_ledger.checks import Plan
from theorem_ledger.checks.running.worker import run_job
from theorem_ledger.ledger import load

MANUAL = (Path(__file__).parents[3] / "docs/transformers.md").read_text()
EXAMPLE = re.search(r"(?s)```yaml\n(.*?)```", MANUAL)[1]


@pytest.fixture
def planned(tmp_path):
    def plan(model, claim="true", name="m()", top=""):
        entry = f"{{id: a, statement: A., status: conjecture, checks: [claim: '{claim}']}}"
        text = f"format: 1\ntransformers:\n  {name}: {model}\nentries: [{entry}]\n{top}"
        (tmp_path / "a.yaml").write_text(text)
        return Plan(load(tmp_path / "a.yaml"))

    return plan


def layer(text, embed="x: token, one: 1", output="y", mask="full"):
    return f"{{embed: {{{embed}}}, mask: {mask}, layers: [{{{text}}}], output: {output}}}"


MEAN = "heads: [{value: {y: x}}]"
PICK = "heads: [{query: one, key: x, value: {y: i}, pool: %s}]"
PLACED = "x: token, one: 1, i: i"
SOFT = layer("heads: [{query: log(2) * one, key: x, value: {y: x}}]")
RIGHT = {
    "full": (layer(MEAN), "run(m(), [1, 2, 6]) == [3, 3, 3]"),
    "causal": (layer(MEAN, mask="causal"), "run(m(), [1, 2, 6]) == [1, 3/2, 3]"),
    "strict": (layer(MEAN, mask="strict"), "run(m(), [1, 2, 6]) == [0, 1, 3/2]"),
    "strict and alone": (layer(MEAN, mask="strict"), "run(m(), [5]) == [0]"),
    "leftmost": (
        layer(PICK % "leftmost", PLACED, mask="strict"),
        'run(m(), "0110") == [0, 1, 2, 2]',
    ),
    "rightmost": (layer(PICK % "rightmost", PLACED), 'run(m(), "0110")[0] == 3'),
    "average": (layer(PICK % "average", PLACED), 'run(m(), "0110")[0] == 5/2'),
    "a real weight": (SOFT, "abs(run(m(), [0, 1])[0] - 2/3) < 1e-30"),
    "heads read one state": (
        layer("heads: [{value: {x: x}}, {value: {y: x}}]", output="[x, y]"),
        "run(m(), [1, 3]) == [[3, 2], [5, 2]]",
    ),
    "mlp": (
        layer("mlp: {x: 2 * relu(x - 1) - relu(-x) / 2 + 1, y: x + relu(x - 1)}", output="[x, y]"),
        "run(m(), [3, -2]) == [[8, 5], [-2, -2]] and transformer_width(m()) == 3",
    ),
    "norm": (
        layer("norm: [x, y]", "x: token, y: -token, z: 7", "[x, z]"),
        "run(m(), [5, -1/3, 0]) == [[1, 7], [-1, 7], [0, 7]]",
    ),
    "norm of all": (
        layer("norm: true", "x: token, y: 0, z: 0", "x"),
        "abs(run(m(), [4])[0] - sqrt(2)) < 1e-30",
    ),
    "epsilon": (layer("norm: {epsilon: 16}", "x: token, y: -token", "x"), "run(m(), [3]) == [3/5]"),
    "vectors": (
        layer("heads: [{query: x, key: x, value: {y: 2 * x}, pool: leftmost}]"),
        "run(m(), [[1, 0], [3, 1], [0, 2]]) == [[6, 2], [6, 2], [0, 4]]",
    ),
    "vectors that are indexed": (
        layer("mlp: {y: 'x[2] + sum(c for c in x[:2]) - sum([j * x[j] for j in 0..1])'}"),
        "run(m(), [[1, 2, 4]]) == [5] and transformer_dimension(m()) == 5",
    ),
    "letters": (layer(MEAN, """x: '1 if token == "(" else -1'"""), 'run(m(), "(()")[0] == 1/3'),
    "inside": (
        layer(MEAN, "x: 'onehot(token, 3)'"),
        'transformer_states(m(), [0, 2], "y") == [1/2, 0, 1/2] '
        'and transformer_state(m(), "02", "x[2]", layer=0) == 1',
    ),
    "changed": (
        layer(MEAN),
        "run(without_head(m(), 1, 1), [[1, 2]]) == [[0, 0]] "
        'and run(with_mask(with_pooling(m(), 1, 1, "rightmost"), "strict"), [4, 5]) == [0, 4]',
    ),
    "scaled": (SOFT, "abs(run(with_logits_scaled(m(), 1, 1, 2), [0, 1])[0] - 4/5) < 1e-30"),
    "tables": (
        layer(MEAN, "x: [token, i, n, i / n, 7, 'onehot(i % 2, 2)']", mask="causal"),
        "run(m(), [1, 3]) == [[1, 1, 2, 1/2, 7, 0, 1], [2, 3/2, 2, 3/4, 7, 1/2, 1/2]] "
        "and run(m(), [4]) == [[4, 1, 1, 1, 7, 0, 1]] and run(m(), [0, 0, 0])[2][1] == 2",
    ),
    "a start token": (
        layer(MEAN, "x: [token, i, n]", mask="strict").replace("mask", "start: 9, mask"),
        "run(m(), [1, 5]) == [[9, 0, 2], [5, 1/2, 2]] "
        'and transformer_state(m(), [1], "x[0]", position=0) == 9',
    ),
    "no skip": (
        layer("mlp: {y: relu(x) - 1}, carry: [x]", output="[x, one, y]"),
        "run(m(), [3, -2]) == [[3, 0, 2], [0, 0, -1]] and transformer_width(m()) == 1",
    ),
    "all are carried": (
        layer("mlp: {x: relu(x - 1)}, carry: true}, {mlp: {y: [x, one]}", output="[x, y]"),
        "run(m(), [3]) == [[2, 2, 1]] and transformer_width(m()) == 4",
    ),
    "named units": (
        layer("units: {up: x - 1, both: [x, -x]}, mlp: {y: up + sum(both) + relu(x - 1)}"),
        "run(m(), [3, -2]) == [7, 2] and transformer_width(m()) == 3 "
        'and transformer_state(m(), [-2], "up", part="hidden") == -3',
    ),
    "repeated heads": (
        layer(
            "heads: [{for: {a: 0..1, b: 0..a}, "
            "value: {'y[a + b]': (a + 1) * x, 'y[3:5]': [x, one]}}]",
            "x: token, one: 1, y: [0, 0, 0, 0, 0]",
        ),
        "run(m(), [1, 3])[0] == [2, 4, 4, 6, 3] and transformer_heads(m()) == 3",
    ),
    "repeated layers": (
        layer("for: {k: [2, 3, 5]}, mlp: {x: (k - 1) * x}", output="x"),
        "run(m(), [1]) == [30] and transformer_layers(m()) == 3",
    ),
    "answers": (layer(MEAN, output="y - 1/2"), "len(mistakes(m(), majority(3))) == 0"),
}


@pytest.mark.parametrize(("model", "claim"), RIGHT.values(), ids=RIGHT)
def test_a_model_computes_what_is_written(planned, model, claim):
    (result,) = map(run_job, planned(model, claim).jobs.values())
    assert (result.outcome, result.message) == ("confirmed", "")


def head(query="x", key="x", value="x"):
    return layer(f"heads: [{{query: {query}, key: {key}, value: {{y: {value}}}}}]")


REFUSED = [
    (head(query="x * one"), "x * one", "multiplies two"),
    (head(key="x + 1"), "x + 1", "has a constant term"),
    (head(value="relu(x)"), "relu(x)", "belongs in `mlp`"),
    (head(value="one / x"), "one / x", "must be linear"),
    (head(value="x**2"), "x**2", "must be linear"),
    (head(value="x if x > 0 else one"), "x if", "must be linear"),
    (head(value="max(x, one)"), "max", "must be linear"),
    (head(value="i * x"), "i * x", "unknown name i"),
    (head(key="[x, one]"), "[x, one]", "the query has 1 numbers, but the key has 2"),
    (
        head(value="[x, one]").replace("{y:", "{x:").replace("t: y", "t: x"),
        "[x, one]",
        "is a number",
    ),
    (layer("mlp: {y: relu(relu(x) - 1)}"), "relu(relu", "one relu inside another"),
    (layer("mlp: {y: x * relu(x)}"), "x * relu", "multiplies two"),
    (layer(MEAN, output="relu(y)"), "relu(y)", "must be affine"),
    (layer(MEAN, mask="casual"), "casual", "did you mean causal"),
    (layer("heads: [{query: x, value: {y: x}}]"), "x, value", "both `query` and `key`"),
    (layer("heads: [{values: {y: x}}]"), "values", "did you mean value"),
    (layer(MEAN + ", norm: [x, z]"), "z]", "a coordinate is one of"),
    (layer(MEAN + ", norm: -1"), "-1", "0 or more"),
    (layer(MEAN, "x: 'onehot(i - 1, n)'"), "n)", "width of a transformer is fixed"),
    (layer(MEAN, "x: 'run(m(), [1])[0]'"), "m()", "cannot use itself"),
    (layer("for: {x: 1..2}, " + MEAN), "x: 1..2", "the name `x` is taken"),
    (layer("heads: [{for: {h: 1..2}, value: {y: x}}], mlp: {y: h * x}"), "h * x", "unknown name h"),
    (layer("units: {u: relu(x)}, " + MEAN), "relu(x)", "what a unit reads must be affine"),
    (layer("units: {u: x}, mlp: {y: relu(u)}"), "relu(u)", "one relu inside another"),
    (layer("units: {u: x}, heads: [{value: {y: u}}]"), "u}}", "unknown name u"),
    (layer(MEAN + ", carry: [z]"), "z]", "a coordinate is one of"),
    (layer("mlp: {'y[0]': x}"), "0]", "y is not a list yet"),
    (layer("mlp: {'y[2]': x}", "x: token, y: [0, 0]"), "2]", "there is no y[2]"),
    (layer("mlp: {'y[0:2]': x}", "x: i, y: [0, 0]"), "x}", "is a list of 2, not a number"),
    (layer("mlp: {y: [x, x], 'y[1]': x}"), "x}", "y[1] is written twice"),
]


@pytest.mark.parametrize(("model", "at", "cause"), REFUSED, ids=[row[2] for row in REFUSED])
def test_lint_refuses_what_is_not_a_transformer(planned, model, at, cause):
    with pytest.raises(LedgerError, match=re.escape(cause)) as refusal:
        planned(model)
    place = refusal.value.problems[0].location
    assert place.line == 3
    assert at in f"  m(): {model}"[max(0, place.column - 2) :][: len(at) + 1]


def test_an_abbreviation_is_read_through(planned):
    top = "abbreviations: {'size(z)': relu(z) + relu(-z), 'square(z)': z * z}"
    model = layer("mlp: {y: square(k) * size(x)}")
    (job,) = planned(model, "run(m(3), [-2]) == [18]", "m(k)", top).jobs.values()
    assert run_job(job).outcome == "confirmed"
    with pytest.raises(LedgerError, match="z \\* z multiplies two"):
        planned(layer("mlp: {y: square(x)}"), top=top)


def test_a_model_past_the_limit_is_refused_on_loading(planned):
    model = layer(MEAN, "x: 'onehot(token, k)'")
    with pytest.raises(LedgerError, match="at most 4,096 coordinates"):
        planned(model, "transformer_layers(m(3000)) == 1", "m(k)")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("for: {k: 0..64}, " + MEAN, "at most 64 layers"),
        ("heads: [{for: {a: 0..8, b: 0..8}, value: {y: x}}]", "at most 64 heads in a layer"),
    ],
)
def test_a_repetition_past_the_limit_is_refused_on_loading(planned, text, cause):
    with pytest.raises(LedgerError, match=cause):
        planned(layer(text))


def test_a_weight_may_be_the_output_of_another_model(planned):
    inner = layer(MEAN)
    outer = layer("mlp: {y: x + w}", "x: token, w: 'run(inner(), [i, 100])[-1]'")
    claim = "run(m(), [1, 3]) == [103/2, 54]"
    (job,) = planned(f"{outer}\n  inner(): {inner}", claim).jobs.values()
    assert run_job(job).outcome == "confirmed"


def test_the_key_needs_its_field(planned):
    with pytest.raises(LedgerError, match="in a ledger with the field heads"):
        planned(layer(MEAN), top="fields: [mathematics]")


def test_the_manual_holds_and_a_changed_weight_is_refuted_with_its_picture(project):
    project.write("theorems/a.yaml", EXAMPLE)
    assert project.check("--effort=0.1").entries["induction-head"]["empirical"] == "confirmed"
    project.write("theorems/a.yaml", EXAMPLE.replace("rightmost", "leftmost"))
    checks = project.check("--effort=0.1").entries["induction-head"]["checks"]
    (refuted,) = (check for check in checks if check["outcome"] == "refuted")
    figures = {figure["kind"]: figure for figure in refuted["figures"]}
    assert figures["transformer"]["size"].startswith("2 layers, 1 + 1 heads, width 9")
    x = refuted["counterexample"]["x"]
    previous = [float(j == len(x) - 2) for j in range(len(x))]
    assert figures["attended"]["heads"][0]["rows"][-1] == previous
    (page,) = (project.folder / "build/report").rglob("induction-head.html")
    assert "cannot be drawn" not in page.read_text()
    assert "layer 2, head 1: leftmost" in page.read_text()


@pytest.mark.parametrize("domain", ["[1..2, 5]", "[1..3]"])
def test_a_range_inside_the_list_of_a_for_is_refused(planned, domain):
    with pytest.raises(LedgerError, match="without the brackets"):
        planned(layer(f"for: {{r: {domain}}}, mlp: {{x: x}}", output="x"))
