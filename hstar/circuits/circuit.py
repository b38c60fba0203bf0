"""Arithmetic circuits of sum, product and sign gates over the rationals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

from hstar.polynomials.forms import Rational
from theorem_ledger.plumbing import simplest

Kind = Literal["input", "constant", "sum", "product", "sign"]

# Repeated squaring doubles a number's length at every gate.
MAX_VALUE_BITS = 1 << 18


class CircuitError(ValueError):
    """A malformed circuit. `gate` is the name of the gate at fault."""

    def __init__(self, gate: str, cause: str) -> None:
        super().__init__(f"gate {gate!r} {cause}")
        self.gate = gate


class Gate(NamedTuple):
    """`wires` names the gates that feed this one; `value` belongs to constants."""

    name: str
    kind: Kind
    wires: tuple[str, ...] = ()
    value: Rational = 0

    def __str__(self) -> str:
        if self.kind == "constant":
            return f"{self.name} = {self.value}"
        if self.kind == "input":
            return f"{self.name} = input"
        return f"{self.name} = {self.kind}({', '.join(self.wires)})"


class Circuit:
    """An acyclic graph of gates, given in any order.

    The outputs are by default the gates that feed no other.
    """

    def __init__(self, gates: Iterable[Gate], outputs: Sequence[str] | None = None) -> None:
        self.gates = tuple(gates)
        if not self.gates:
            raise ValueError("a circuit needs at least one gate")
        by_name: dict[str, Gate] = {}
        for gate in self.gates:
            _check_shape(gate)
            if gate.name in by_name:
                raise CircuitError(gate.name, "is defined twice")
            by_name[gate.name] = gate
        self.in_order = _sorted(by_name)
        self.inputs = tuple(gate.name for gate in self.gates if gate.kind == "input")
        if outputs is None:
            read = {wire for gate in self.gates for wire in gate.wires}
            outputs = [name for name in by_name if name not in read]
        for name in outputs:
            if name not in by_name:
                raise CircuitError(name, "is an output but is not defined")
        self.outputs = tuple(outputs)
        self.depths: dict[str, int] = {}
        for gate in self.in_order:
            self.depths[gate.name] = 1 + max(map(self.depths.__getitem__, gate.wires), default=-1)
        self.depth = max(self.depths.values())

    def __str__(self) -> str:
        return "; ".join(map(str, self.gates))

    def __repr__(self) -> str:
        return f"<circuit of {len(self.gates)} gates and depth {self.depth}>"

    def fan_in(self, kind: Kind) -> int:
        """The most wires into a gate of this kind, or 0 if there is none."""
        return max((len(gate.wires) for gate in self.gates if gate.kind == kind), default=0)

    def with_inputs(self, inputs: Sequence[Rational]) -> Circuit:
        """The circuit with its inputs, in the order of their definitions, turned into constants."""
        given = self._bind(inputs)
        gates = (
            Gate(gate.name, "constant", value=given[gate.name]) if gate.name in given else gate
            for gate in self.gates
        )
        return Circuit(gates, self.outputs)

    def values(self, inputs: Sequence[Rational] = ()) -> dict[str, Rational]:
        """The exact value of every gate."""
        values = self._bind(inputs)
        for name, kind, wires, constant in self.in_order:
            if kind == "constant":
                values[name] = simplest(constant)
            elif kind == "sum":
                values[name] = simplest(sum(map(values.__getitem__, wires)))
            elif kind == "product":
                values[name] = _product(name, map(values.__getitem__, wires))
            elif kind == "sign":
                values[name] = (values[wires[0]] > 0) - (values[wires[0]] < 0)
        return values

    def _bind(self, inputs: Sequence[Rational]) -> dict[str, Rational]:
        if len(inputs) < len(self.inputs):
            raise CircuitError(self.inputs[len(inputs)], "is an input and has no value")
        if len(inputs) > len(self.inputs):
            raise ValueError(f"the circuit takes {len(self.inputs)} inputs, not {len(inputs)}")
        return dict(zip(self.inputs, map(simplest, inputs), strict=True))


def _product(name: str, factors: Iterable[Rational]) -> Rational:
    result: Rational = 1
    for factor in factors:
        result *= factor
        if result.numerator.bit_length() + result.denominator.bit_length() > MAX_VALUE_BITS:
            raise CircuitError(name, f"has a value past the limit of {MAX_VALUE_BITS} bits")
    return simplest(result)


def _check_shape(gate: Gate) -> None:
    count = len(gate.wires)
    if gate.kind in ("input", "constant"):
        if count:
            raise CircuitError(gate.name, f"is a source, so it takes no wires, but has {count}")
        if not isinstance(gate.value, int | Fraction):
            raise CircuitError(gate.name, f"has the value {gate.value!r}, which is not rational")
    elif gate.kind not in ("sum", "product", "sign"):
        raise CircuitError(gate.name, f"has the unknown kind {gate.kind!r}")
    elif gate.kind == "sign" and count != 1:
        raise CircuitError(gate.name, f"is a sign gate, so it takes one wire, but has {count}")
    elif not count:
        raise CircuitError(gate.name, f"is a {gate.kind} with no wires")


def _sorted(gates: dict[str, Gate]) -> tuple[Gate, ...]:
    seen: set[str] = set()
    already_sorted = True
    for gate in gates.values():
        if not seen.issuperset(gate.wires):
            already_sorted = False
            for wire in gate.wires:
                if wire not in gates:
                    cause = f"has a dangling wire: there is no gate {wire!r}"
                    raise CircuitError(gate.name, cause)
        seen.add(gate.name)
    if already_sorted:
        return tuple(gates.values())
    sorter = TopologicalSorter({name: gate.wires for name, gate in gates.items()})
    try:
        return tuple(gates[name] for name in sorter.static_order())
    except CycleError as error:
        cycle = error.args[1]
        raise CircuitError(cycle[0], f"lies on a cycle: {' -> '.join(cycle)}") from None


class CircuitBuilder:
    """Collects gates and names them. Each method returns the name of the gate that it adds."""

    def __init__(self) -> None:
        self.gates: list[Gate] = []
        self._constants: dict[Rational, str] = {}

    def input(self, name: str) -> str:
        self.gates.append(Gate(name, "input"))
        return name

    def constant(self, value: Rational) -> str:
        if value not in self._constants:
            self._constants[value] = self.gate("constant", value=value)
        return self._constants[value]

    def gate(self, kind: Kind, *wires: str | Rational, value: Rational = 0) -> str:
        names = tuple([wire if isinstance(wire, str) else self.constant(wire) for wire in wires])
        name = f"_{len(self.gates)}"
        self.gates.append(Gate(name, kind, names, value))
        return name

    def sum(self, *wires: str | Rational) -> str:
        return self.gate("sum", *wires)

    def product(self, first: str | Rational, *rest: str | Rational) -> str:
        """A chain of products of two wires each."""
        result = first if isinstance(first, str) else self.constant(first)
        for factor in rest:
            result = self.gate("product", result, factor)
        return result

    def difference(self, left: str | Rational, right: str | Rational) -> str:
        return self.sum(left, self.product(-1, right))

    def sign(self, wire: str) -> str:
        return self.gate("sign", wire)

    def is_zero(self, wire: str) -> str:
        """1 if the wire is zero, else 0."""
        sign = self.sign(wire)
        return self.difference(1, self.product(sign, sign))

    def is_positive(self, wire: str) -> str:
        """1 if the wire is positive, else 0."""
        sign = self.sign(wire)
        return self.product(Fraction(1, 2), self.sum(self.product(sign, sign), sign))
