"""How the generated checks search among strings, circuits and their transformers."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from hstar.circuits.circuit import Circuit
from hstar.circuits.circuit_text import parse_circuit
from hstar.transformers import simulation
from hstar.transformers.simulation import Variant
from hstar.transformers.weights import CircuitActivation, HardPooling, LayeredTransformer
from theorem_ledger.checks import Guide
from theorem_ledger.fields.heads.words._guides import with_flip


def string_guide(n: int) -> Guide[str]:
    def contains(x: Any) -> bool:
        return isinstance(x, str) and len(x) == n and not x.strip("01")

    def edges() -> Iterator[str]:
        ordered = ("1" * (n // 2)).rjust(n, "0")
        yield from (ordered, with_flip(ordered, 0), with_flip(ordered, n - 1))
        yield from ("1".ljust(n, "0"), ("10" * n)[:n])

    def move(x: str, generator: Random) -> str:
        return with_flip(x, generator.randrange(n))

    def smaller(x: str) -> Iterator[str]:
        return (with_flip(x, place) for place, bit in enumerate(x) if bit == "1")

    return Guide(contains=contains, edges=edges, move=move, smaller=smaller)


def circuit_guide(variant: Variant, depth: int) -> Guide[Circuit]:
    narrow = simulation.BINARY_KINDS[variant]

    def contains(c: Any) -> bool:
        if not isinstance(c, Circuit) or c.inputs or c.depth != depth:
            return False
        return all(len(gate.wires) <= 2 for gate in c.gates if gate.kind in narrow)

    def tower(source: str, kind: str, wires: int) -> Circuit:
        """Each gate has all its wires from the one below."""
        gates = (f"g{d + 1} = {kind}({', '.join([f'g{d}'] * wires)})" for d in range(depth))
        return parse_circuit("; ".join([f"g0 = {source}", *gates]))

    def edges() -> Iterator[Circuit]:
        yield tower("-3/2", "product", 2 if "product" in narrow else 3)
        yield tower("1/3", "sum", 2 if "sum" in narrow else 7)
        yield from (tower("-2", "product", 1), tower("0", "sign", 1))

    return Guide(contains=contains, edges=edges)


def hard_transformer_guide(pooling: HardPooling) -> Guide[LayeredTransformer]:
    def contains(m: Any) -> bool:
        if not isinstance(m, LayeredTransformer) or m.embedding or m.mask != "full":
            return False
        return all(
            isinstance(layer.activation, CircuitActivation)
            and all(head.pooling in (pooling, "average") for head in layer.heads)
            for layer in m.layers
        )

    return Guide(contains=contains, edges=lambda: [simulation.simulator(pooling, 2)])


def sequence_guide(dimension: int, n: int) -> Guide[Any]:
    def is_vector(vector: Any) -> bool:
        is_sized = isinstance(vector, tuple) and len(vector) == dimension
        return is_sized and all(type(entry) in (int, Fraction) for entry in vector)

    def contains(tokens: Any) -> bool:
        return isinstance(tokens, tuple) and len(tokens) == n and all(map(is_vector, tokens))

    def edges() -> Iterator[Any]:
        """All scores tie, some do, and few do."""
        for period in (1, 2, n):
            yield tuple(tuple(i % period - c for c in range(dimension)) for i in range(n))

    return Guide(contains=contains, edges=edges)
