"""The ways in which a claim has a fault, or a word declines to give a value."""

from __future__ import annotations

import traceback

from theorem_ledger.ledger import Location, Problem
from theorem_ledger.plumbing import Refusal as Refusal, is_users


class ClaimError(Exception):
    """A fault in an expression, found before anything runs."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(location, message)
        self.problem = Problem(location, message)

    def __str__(self) -> str:
        return str(self.problem)


class Undecided(Exception):
    """The value is not known. The comparison or predicate around it is neither true nor false."""


class OutOfSteps(Refusal):
    """A generated check has spent its effort."""


class OutOfTime(OutOfSteps):
    """The words took far longer than their steps, so the reach depends on the machine."""


def describe(error: BaseException) -> str:
    """An exception in one line, with the deepest place in the author's code that it came from."""
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if is_users(frame.filename)]
    if isinstance(error, SyntaxError) or not own:
        return text
    return f"{text} ({own[-1].filename}:{own[-1].lineno})"


def explain(error: BaseException) -> str:
    """A word's own complaint as it stands, and anything else as a crash."""
    is_ours = type(error).__module__.startswith(__package__) and not isinstance(error, TypeError)
    return str(error) if is_ours or type(error) in (ValueError, Refusal) else describe(error)
