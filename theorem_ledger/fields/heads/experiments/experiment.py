"""Running an experiment, and saying what it shows."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from hstar.training.settings import Regimen
from hstar.transformers.shape import Architecture
from theorem_ledger.checks import AuthorsFunction, Fault, context
from theorem_ledger.fields.heads.experiments import statistics
from theorem_ledger.fields.heads.experiments.figures import accuracy_figure, loss_figure
from theorem_ledger.fields.heads.experiments.task import Labelled, Task
from theorem_ledger.ledger import Result, count

MOST_CLASSES = 256
# For each length.
MOST_TRAINED, MOST_TESTED = 2048, 512


@dataclass(frozen=True)
class Experiment:
    """`construction` is the text of the one that gives the answers. `share` is what is claimed."""

    task: Task
    model: Architecture | AuthorsFunction
    construction: str
    lengths: tuple[int, ...]
    test_lengths: tuple[int, ...]
    regimen: Regimen
    accuracy: Fraction
    share: Fraction | None
    at_least: bool

    def run(self, device: str) -> Result:
        from hstar.training.learning import learn

        check = context()
        trained = self._samples(self.lengths, MOST_TRAINED, "training")
        tested = self._samples(self.test_lengths, MOST_TESTED, "test")
        classes = self._classes(trained)

        def numbered(sample: Labelled) -> list[tuple[Sequence[int], int]]:
            return [(ids, classes.get(answer, -1)) for ids, answer in sample.examples]

        runs = learn(
            self.model if isinstance(self.model, Architecture) else self.model.load(),
            [example for sample in trained.values() for example in numbered(sample)],
            self.regimen,
            alphabet=len(self.task.alphabet),
            length=max(self.lengths + self.test_lengths),
            seed=check.seed,
            device=device,
        )
        seen = {n: Labelled(s.examples[:MOST_TESTED], False) for n, s in trained.items()}
        accuracies = {
            n: [Fraction(right, len(sample.examples)) for right in runs.right(numbered(sample))]
            for n, sample in (seen | tested).items()
        }
        worst = map(min, zip(*(accuracies[n] for n in tested), strict=True))
        successes = sum(accuracy >= self.accuracy for accuracy in worst)
        if lost := sum(runs.diverged):
            check.note(f"{count(lost, 'run')} diverged, and so failed.")
        if isinstance(self.model, Architecture):
            check.note(f"The model has {_shape_in_words(self.model)}.")
        check.figure(loss_figure(runs.losses))
        shares = {n: list(map(float, row)) for n, row in accuracies.items()}
        check.figure(accuracy_figure(shares, f"It was trained on {_lengths(list(trained))}."))
        return self._result(successes, tested)

    def _samples(self, lengths: Sequence[int], most: int, use: str) -> dict[int, Labelled]:
        seed = context().seed
        samples = {n: self.task.sample(n, most, Random(f"{seed} {use} {n}")) for n in lengths}
        if not any(sample.examples for sample in samples.values()):
            raise Fault(self.task.target.term.place, f"no {use} string satisfies `where`")
        if empty := [n for n, sample in samples.items() if not sample.examples]:
            context().note(f"No {use} string of {_lengths(empty)} satisfies `where`.")
        return {n: sample for n, sample in samples.items() if sample.examples}

    def _classes(self, trained: Mapping[int, Labelled]) -> dict[Hashable, int]:
        answers = dict.fromkeys(answer for s in trained.values() for _, answer in s.examples)
        if not 2 <= len(answers) <= MOST_CLASSES:
            cause = f"the target must take 2 to {MOST_CLASSES} values in training"
            raise Fault(self.task.target.term.place, f"{cause}, and takes {len(answers)}")
        return {answer: number for number, answer in enumerate(answers)}

    def _result(self, successes: int, tested: Mapping[int, Labelled]) -> Result:
        runs = self.regimen.seeds
        message = f"runs that succeed: {statistics.in_words(successes, runs)}"
        result = Result("observed", instances=runs, scope=_scope(runs, tested))
        if self.construction:
            verb = "finds" if successes else "did not find"
            message = f"training {verb} what {self.construction} builds; {message}"
        if self.share is not None:
            result.experimental = statistics.verdict(
                successes, runs, self.share, at_least=self.at_least
            )
            bound = "least" if self.at_least else "most"
            message += f"; claimed: at {bound} {float(100 * self.share):g}%"
        result.message = message
        return result


def _lengths(lengths: Sequence[int]) -> str:
    if len(lengths) > 2 and lengths[-1] - lengths[0] == len(lengths) - 1:
        return f"lengths {lengths[0]} to {lengths[-1]}"
    return f"length{'s' * (len(lengths) > 1)} {', '.join(map(str, lengths))}"


def _scope(runs: int, tested: Mapping[int, Labelled]) -> str:
    whole = [n for n, sample in tested.items() if sample.is_whole]
    drawn = {n: len(sample.examples) for n, sample in tested.items() if not sample.is_whole}
    parts = [f"every string of {_lengths(whole)}"] if whole else []
    if drawn:
        parts.append(f"{count(sum(drawn.values()), 'random string')} of {_lengths(list(drawn))}")
    return f"{count(runs, 'run')}, tested on {' and '.join(parts)}"


def _shape_in_words(shape: Architecture) -> str:
    positions = "no" if shape.positions == "none" else shape.positions
    return (
        f"{count(shape.layers, 'layer')} of {count(shape.heads, 'head')} and "
        f"{count(shape.mlp, 'ReLU unit')}, width {shape.width}, a {shape.mask} mask, "
        f"{positions} positions and {'no ' if shape.norm == 'none' else shape.norm + '-'}norm"
    )
