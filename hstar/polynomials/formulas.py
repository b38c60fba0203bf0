"""Reading formulas such as "x1 & (x2 | ~x3)" and polynomials such as "2*z1*z2 - z3 + 1".

One grammar serves both, and every part of the text stands for its table of values. From loosest
to tightest: `|`, `^`, `&`, comparisons, `+ -`, `* /`, unary `~ -`, `**`.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from hstar.boolean.function import MAX_BITS, BooleanFunction, require_bits
from hstar.polynomials.forms import Rational
from hstar.polynomials.polynomial import Polynomial
from theorem_ledger.plumbing import Refusal, simplest

MAX_LENGTH = 4000
MAX_NESTING = 40
MAX_NUMBER_BITS = 256
MAX_STEPS = 1 << 23
"""The most operators times table rows."""

_TOKEN = re.compile(r"[0-9]+|[A-Za-z_]\w*|\*\*|[<>=!]=|&&|\|\||\S", re.ASCII)
_VARIABLE = re.compile(r"[xz][0-9]+")
_COMPARISON, _UNARY = 4, 7
_BINARY: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    "|": (1, max),
    "^": (2, operator.ne),
    "&": (3, min),
    "<": (_COMPARISON, operator.lt),
    "<=": (_COMPARISON, operator.le),
    "==": (_COMPARISON, operator.eq),
    "!=": (_COMPARISON, operator.ne),
    ">=": (_COMPARISON, operator.ge),
    ">": (_COMPARISON, operator.gt),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, Fraction),
    "**": (8, operator.pow),
}
_ADVICE = {
    **dict.fromkeys(["and", "&&", "∧"], "write &"),
    **dict.fromkeys(["or", "||", "∨"], "write |"),
    **dict.fromkeys(["not", "!", "¬"], "write ~"),
    **dict.fromkeys(["xor", "⊕"], "write ^"),
    "=": "write ==",
    ".": "numbers are exact, so write a fraction such as 1/2",
}


class _Lexeme(NamedTuple):
    text: str
    column: int

    def error(self, cause: str) -> ValueError:
        return ValueError(f"at character {self.column}: {cause}")

    def unexpected(self, wanted: str) -> ValueError:
        found = repr(self.text[:20]) if self.text else "the end"
        advice = _ADVICE.get(self.text.lower())
        return self.error(f"expected {wanted}, but found {found}" + f"; {advice}" * bool(advice))


def parse_polynomial(text: str, n: int | None = None) -> Polynomial:
    """The polynomial on n inputs, or on as many as its last variable."""
    return _FormulaParser(text, n, has_xor=False).whole()


def parse_formula(text: str, n: int | None = None) -> BooleanFunction:
    """The function on n inputs, or on as many as its last variable."""
    table = _FormulaParser(text, n, has_xor=True).whole()
    if not set(table.values) <= {0, 1}:
        raise ValueError("a formula has the values 0 and 1; compare a sum, as in x1 + x2 > 1")
    return table.sign()


class _FormulaParser:
    def __init__(self, text: str, n: int | None, *, has_xor: bool) -> None:
        if len(text) > MAX_LENGTH:
            raise Refusal(f"{len(text):,} characters are past the limit of {MAX_LENGTH:,}")
        if n is not None:
            require_bits(n)
        spaced = "".join(" " if c.isspace() else c for c in text)
        tokens = [_Lexeme(m.group(), m.start() + 1) for m in _TOKEN.finditer(spaced)]
        inputs = [_input_of(token, n) for token in tokens if _VARIABLE.fullmatch(token.text)]
        self.n = max(inputs, default=0) if n is None else n
        operators = sum(token.text in _BINARY or token.text == "~" for token in tokens)
        if operators > (most := MAX_STEPS >> self.n):
            raise Refusal(f"{operators} operators are past the limit of {most} on {self.n} bits")
        self.has_xor = has_xor
        self.pending = [_Lexeme("", len(text) + 1), *reversed(tokens)]

    def whole(self) -> Polynomial:
        values = self._expression(0, depth=0)
        if (token := self.pending.pop()).text:
            raise token.unexpected("an operator")
        return Polynomial(tuple(map(simplest, values)))

    def _expression(self, loosest: int, depth: int) -> list[Rational]:
        if depth > MAX_NESTING:
            raise self.pending[-1].error(f"the nesting is past the limit of {MAX_NESTING} levels")
        left, last_level = self._operand(depth), 0
        while (token := self.pending[-1]).text in _BINARY:
            level = _BINARY[token.text][0]
            if level < loosest:
                break
            if level == last_level == _COMPARISON:
                raise token.error("comparisons do not chain; join two of them with &")
            if token.text == "^" and not self.has_xor:
                raise token.error("write ** for a power")
            self.pending.pop()
            right = self._expression(_UNARY if token.text == "**" else level + 1, depth + 1)
            left, last_level = _apply(token, left, right), level
        return left

    def _operand(self, depth: int) -> list[Rational]:
        token = self.pending.pop()
        if token.text == "(":
            inner = self._expression(0, depth + 1)
            if (closing := self.pending.pop()).text != ")":
                raise closing.unexpected(f"an operator or the ) for character {token.column}")
            return inner
        if token.text == "~":
            return [1 - v for v in _truth_values(token, self._expression(_UNARY, depth + 1))]
        if token.text in ("+", "-"):
            sign = -1 if token.text == "-" else 1
            return [sign * v for v in self._expression(_UNARY, depth + 1)]
        if _VARIABLE.fullmatch(token.text):
            i = int(token.text[1:])
            off, on = (0, 1) if token.text[0] == "x" else (1, -1)
            return [on if row >> (self.n - i) & 1 else off for row in range(1 << self.n)]
        if token.text.isascii() and token.text.isdigit():
            return _bounded(token, [int(token.text)]) * (1 << self.n)
        raise token.unexpected("a variable such as x1 or z1, a number or (")


def _input_of(variable: _Lexeme, n: int | None) -> int:
    i = int(variable.text[1:])
    if not 1 <= i <= (MAX_BITS if n is None else n):
        last = f"{MAX_BITS} (the limit)" if n is None else n
        raise variable.error(f"there is no {variable.text[:20]}: inputs count from 1 to {last}")
    return i


def _truth_values(token: _Lexeme, values: list[Rational]) -> list[Rational]:
    if not set(values) <= {0, 1}:
        advice = "; write ** for a power" * (token.text == "^")
        raise token.error(f"{token.text} needs operands that are 0 or 1{advice}")
    return values


def _bounded(token: _Lexeme, values: list[Rational]) -> list[Rational]:
    if _bit_length(values) > MAX_NUMBER_BITS:
        raise token.error(f"a value is past the limit of {MAX_NUMBER_BITS} bits")
    return values


def _bit_length(values: list[Rational]) -> int:
    return max(max(abs(v.numerator), v.denominator) for v in set(values)).bit_length()


def _apply(token: _Lexeme, left: list[Rational], right: list[Rational]) -> list[Rational]:
    level, operation = _BINARY[token.text]
    if level < _COMPARISON:
        _truth_values(token, left + right)
    elif token.text == "/" and (len(set(right)) > 1 or not right[0]):
        raise token.error("a divisor must be a constant other than 0")
    elif token.text == "**" and (len(set(right)) > 1 or right[0] not in range(MAX_NUMBER_BITS)):
        raise token.error(f"an exponent must be a constant from 0 to {MAX_NUMBER_BITS - 1}")
    # Tables repeat few values, so each distinct pair is computed, and measured, only once.
    pairs = list(zip(left, right, strict=True))
    results = {pair: _bounded(token, [operation(*pair)])[0] for pair in set(pairs)}
    return [results[pair] for pair in pairs]
