"""What Lean found about the meaning of an entry's declarations. It is a part of status.json."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from theorem_ledger.ledger.judging.stored import Record

Match = Literal["proved", "unproved", "differs", "none"]


@dataclass(frozen=True)
class Implication(Record):
    """Whether the declarations imply `says`. `statement` is `says` in Lean, if it has that form."""

    outcome: Match = "none"
    reason: str = ""
    statement: str = ""


@dataclass(frozen=True)
class DefinitionText(Record):
    name: str
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class WordTest(Record):
    """A word against its Lean definition. If they differ, `detail` says where.

    One that is `excused` need not be tested: its definition was read, or is not in the project.
    Unless they agree, it has the `definitions` that a reader needs. One that is not `called` bears
    on the entry only through its Lean statement, or a check beside its `says`.
    """

    word: str
    lean: str
    outcome: Literal["agrees", "differs", "untested"] = "untested"
    instances: int = 0
    detail: str = ""
    excused: bool = False
    called: bool = True
    definitions: tuple[DefinitionText, ...] = ()


@dataclass(frozen=True)
class Slip(Record):
    """`kind` is a kind of finding, and `details` fill its sentence."""

    kind: str
    details: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class StatementTest(Record):
    """A Lean statement at small values. `instances` of them met its hypotheses.

    Its counterexample is `compiled` if only compiled code has shown it, and not the kernel.
    It has `crashed` if the tester itself gave no answer.
    """

    name: str
    outcome: Literal["holds", "refuted", "untested"] = "untested"
    instances: int = 0
    reason: str = ""
    counterexample: Mapping[str, Any] = field(default_factory=dict)
    compiled: bool = False
    crashed: bool = False
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True)
class Examination(Record):
    """It `settles` the `lean_statement` if the proofs imply that in other words."""

    implication: Implication = Implication()
    words: tuple[WordTest, ...] = ()
    statements: tuple[StatementTest, ...] = ()
    settles: bool = False
