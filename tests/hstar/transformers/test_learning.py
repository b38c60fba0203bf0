"""Experiments: the batched model, the statistics, and what a ledger makes of them."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from scipy.stats import binom

import hstar
from hstar import Architecture, strategies
from hstar.training.descent import descend
from hstar.training.modules import OwnModules
from hstar.training.stack import PADDING, Stack
from hstar.transformers.dense import dense_model
from theorem_ledger import LedgerError
from theorem_ledger.checks import Plan
from theorem_ledger.checks.running.worker import run_job
from theorem_ledger.fields.heads.experiments.statistics import in_words, verdict
from theorem_ledger.fields.heads.words.papers.order import order_transformer
from theorem_ledger.ledger import load

DOCS = Path(__file__).parents[3] / "docs"
STRINGS = [[1], [0, 2], [2, 1, 1, 0]]
SHAPES = [
    (3, Architecture(1, 2, 4, 3)),
    (3, Architecture(3, 2, 4, 3, "causal", norm="post")),
    (3, Architecture(2, 1, 4, 3, "strict", norm="pre")),
    (9, Architecture(1, 2, 4, 0, "strict", "none")),
    (9, Architecture(2, 2, 4, 0, "causal", "sinusoidal", "post")),
]


def padded(device="cpu"):
    return torch.tensor([[PADDING] * (4 - len(x)) + x for x in STRINGS], device=device).T[None]


@pytest.mark.parametrize(("alphabet", "shape"), SHAPES)
def test_the_batch_the_exact_evaluator_and_the_torch_module_agree(alphabet, shape):
    stack = Stack(shape, alphabet, 5, 2, [1, 2], torch.device("cpu"))
    stack.parameters.values.data += torch.arange(len(stack.parameters.values))[:, None].sin() / 4
    logits = stack.logits(stack.prepared(padded()))[1].T
    model = dense_model("m", shape, {name: x[1].tolist() for name, x in stack.weights().items()})
    for x, row in zip(STRINGS, logits.tolist(), strict=True):
        exact = [list(map(float, output)) for output in hstar.run(model, x)]
        assert exact[-1] == pytest.approx(row, abs=1e-3)
        assert torch.allclose(
            hstar.to_torch(model)([x])[0], torch.tensor(exact).double(), atol=1e-5
        )


def test_a_stack_keeps_to_its_device():
    # The meta device holds no data, but refuses to mix with CPU tensors as an accelerator does.
    stack = Stack(SHAPES[2][1], 3, 5, 2, [1, 2], torch.device("meta"))
    descend([stack.parameters], lambda _: stack.logits(stack.prepared(padded("meta"))), 1, 0.1)
    assert stack.parameters.values.device.type == "meta"


@settings(max_examples=5, deadline=None, derandomize=True)
@given(strategies.transformers(Architecture(2, 2, 4, 3, "strict"), 3, 4))
def test_a_drawn_model_has_its_shape_and_converts(model):
    assert Architecture.of(model) == Architecture(2, 2, 4, 3, "strict")
    exact = list(map(float, hstar.run(model, STRINGS[2])))
    assert hstar.to_torch(model)(torch.tensor(STRINGS[2:]))[0].tolist() == pytest.approx(exact)


def test_a_model_of_the_papers_converts():
    model = order_transformer()
    exact = list(map(float, hstar.run(model, "0110")))
    assert hstar.to_torch(model)(["0110"])[0].tolist() == pytest.approx(exact)


@pytest.mark.parametrize("share", ["1/10", "1/2", "7/10", "1"])
def test_a_verdict_is_an_exact_binomial_test(share):
    p = Fraction(share)
    for k in range(31):
        many, few = binom.sf(k - 1, 30, float(p)) <= 0.05, binom.cdf(k, 30, float(p)) <= 0.05
        expected = "supported" if many else "contradicted" if few else "inconclusive"
        assert verdict(k, 30, p, at_least=True) == expected
        assert verdict(30 - k, 30, 1 - p, at_least=False) == expected


def test_shares_in_words():
    assert in_words(0, 30) == "0 of 30, so below 10%"
    assert in_words(8, 10) == "8 of 10, so between 49% and 97%"


def experiment(**changes):
    task = {"alphabet": [0, 1], "target": "x[0]"}
    usual = {"task": task, "model": {"width": 8}, "lengths": "2..3", "steps": 60, "seeds": 8}
    keys = usual | {"at_least": "1/2"} | changes
    return {"experiment": {key: value for key, value in keys.items() if value is not None}}


OWN = """
from torch import nn

def build(tokens, classes):
    return nn.Sequential(nn.Embedding(tokens, 4), nn.Linear(4, classes))
"""
MEAN = {"embed": {"x": "token - 1/3"}, "layers": {"heads": {"value": {"y": "x"}}}, "output": "y"}


def test_experiments_are_judged_apart_from_theorems(project):
    project.write("own.py", OWN)
    last = {"alphabet": ["a", "b", "c"], "target": "x[-1]", "where": 'x[0] != "c"'}
    like = {"model": "mean()", "task": {"alphabet": [0, 1]}, "at_least": None}
    project.save(
        {"id": "learnt", "status": "proven", "source": "Me.", "checks": [experiment(batch=6)]},
        {"id": "diverges", "checks": [experiment(learning_rate="1e29")]},
        {"id": "few", "checks": [experiment(seeds=3)]},
        {"id": "own", "checks": [experiment(model="own:build", task=last, learning_rate=0.1)]},
        {"id": "same-shape", "checks": [experiment(**like, learning_rate=0.1)]},
        {"id": "constant", "checks": [experiment(task={"alphabet": [0, 1], "target": 1})]},
        transformers={"mean()": MEAN},
    )
    entries = project.check().entries
    assert {id: (e["experimental"], e["empirical"]) for id, e in entries.items()} == {
        "learnt": ("supported", "unchecked"),
        "diverges": ("contradicted", "unchecked"),
        "few": ("inconclusive", "unchecked"),
        "own": ("supported", "unchecked"),
        "same-shape": ("none", "unchecked"),
        "constant": ("none", "error"),
    }
    assert [id for id, e in entries.items() if e["problems"]] == ["diverges", "constant"]
    assert [id for id, e in entries.items() if e["reservations"]] == ["few"]
    assert entries["learnt"]["basis"] == "cited"
    assert "8 runs diverged" in entries["diverges"]["checks"][0]["notes"][0]
    page = next((project.folder / "build/report").rglob("same-shape.html")).read_text()
    assert "Training finds what mean() builds" in page
    assert "Accuracy against length" in page


def planned(project, *entries, **options):
    return Plan(load(project.save(*entries)), **options).jobs.values()


def test_training_follows_the_seed_and_the_device(project):
    entry = {"id": "a", "checks": [experiment(steps=3, batch=4)]}
    first, again, other = (run_job(*planned(project, entry, seed=s)).figures for s in (0, 0, 1))
    assert first == again != other
    assert "device tpu is not available" in run_job(*planned(project, entry, device="tpu")).message


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seeds": 5000}, "`seeds` is from 1 to 1,000"),
        ({"model": {"width": 10**6}}, "`width` is from 1 to 512"),
        ({"model": {"width": 512, "layers": 12}, "lengths": 1000}, "past the limit of 4 GiB"),
        ({"model": {"width": 8, "heads": 3}}, "cannot share a width"),
        ({"model": {"widht": 8}}, "did you mean width"),
        ({"model": "absent:build"}, "no Python module absent"),
        ({"lengths": "0..3"}, "each from 1 to 1,024"),
        ({"at_least": 0}, "cannot fail"),
        ({"at_least": 70}, "a share from 0 to 1"),
        ({"at_least": None}, "needs either"),
        ({"at_most": 0.9}, "needs either"),
        ({"task": {"alphabet": [0, 0], "target": "x[0]"}}, "distinct tokens"),
        ({"task": {"alphabet": [0, 1], "target": "y[0]"}}, "unknown name y"),
    ],
)
def test_lint_refuses_an_experiment(project, changes, cause):
    with pytest.raises(LedgerError, match=re.escape(cause)):
        planned(project, {"id": "a", "checks": [experiment(**changes)]})


@pytest.mark.parametrize(
    "claim",
    [
        "len(mistakes(m, parity(3))) > 0",
        "not gets_right(m, [[x, sum(x) == 1] for x in tuples([0, 1], 3)])",
    ],
)
def test_the_hunt_trains_a_counterexample_that_can_be_recorded(project, claim):
    entry = {"id": "a", "says": {"for": {"m": "transformers(2, 3, 1, 2, 4, 8)"}, "claim": claim}}
    found = run_job([*planned(project, entry)][-1])
    assert found.outcome == "refuted"
    entry["counterexample"] = {"m": found.record.split("'")[1]}
    assert run_job([*planned(project, entry)][1]).outcome == "refuted"


def test_runs_that_all_start_alike_are_refused():
    def seeded():
        torch.manual_seed(0)
        return torch.nn.Linear(2, 1)

    with pytest.raises(ValueError, match="must not set a seed"):
        OwnModules(seeded, 2, 2, 2, [1, 2], torch.device("cpu"))
