"""Lean source for certificates. Nothing here is trusted: Lean's kernel checks what it writes."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from hstar.boolean.families import f10
from theorem_ledger.fields.heads.lean.lower_bounds import (
    differing_rows,
    dual_digits,
    dual_proof,
    heads_proof,
)
from theorem_ledger.fields.heads.lean.writer import (
    BY_KERNEL,
    LeanFile,
    Writer,
    arity,
    packed,
    table_literal,
)
from theorem_ledger.lean_bridge import LeanError

# Heads times inputs in one theorem. The kernel needs about 1 GB for this many.
_PIECE_WORK = 1 << 15
# Heads times inputs times the bits of one whole table of values, for about 500 MB.
_AT_ONCE_WORK = 1 << 28
_AT_ONCE_FROM_BITS = 7
_CLASSES_A_THEOREM = 128
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_']*")

Solution = Mapping[str, Any]


def solution_file(solution: Solution, name: str | None = None, *, command: str = "") -> LeanFile:
    """Theorems on H* and tdeg, from a valid result of `hstar solve --json`."""
    name = name or _default_name(solution["table"])
    if not _NAME.fullmatch(name):
        raise LeanError(f"{name!r} cannot name a theorem: use a letter, then letters, digits and _")
    writer = Writer()
    add_solution(writer, solution, name)
    return writer.finish(command)


def add_solution(writer: Writer, solution: Solution, name: str) -> None:
    """Add the theorem `name` on H*, and `name_degree` on tdeg if the solution settles it."""
    table, witness = solution["table"], solution["witness"]
    function = f"(ofTable {solution['n']} {table_literal(table)})"
    heads, lower, degree = len(witness["numerators"]), solution["lower"], solution["tdeg"]
    writer.prefix = name
    writer.imports.add("Certificates")
    forms = " ".join(
        writer.items(side, "List Int", [f"({form} : List Int)" for form in witness[side]])
        for side in ("numerators", "denominators")
    )

    if lower == heads == 3 and table == f10().table:
        claim, proof = "hstar K f10 = 3", f"hstar_f10_of_witness K {forms}\n    {BY_KERNEL}"
    else:
        below = heads_proof(writer, table, lower, solution.get("obstruction"))
        above = _witness_proof(writer, table, witness, forms)
        claim, proof = _between(f"hstar K {function}", lower, heads, below, above)
    writer.theorem(name, claim, proof)

    if degree is not None and (degree == lower == heads or solution.get("polynomial")):
        below = dual_proof(writer, table, "tdeg", *_degree_weights(solution))
        if degree == lower == heads:
            above = f"Nat.le_trans (degree_bound K _) (Nat.le_of_eq ({name} K))"
        else:
            terms = [f"⟨{inputs}, {value}⟩" for inputs, value in solution["polynomial"]]
            listed = writer.items("terms", "List Nat × Int", terms)
            above = f"tdeg_le_of_polynomial K {listed} {BY_KERNEL}"
        claim, proof = _between(f"tdeg K {function}", degree, degree, below, above)
        writer.theorem(f"{name}_degree", claim, proof)


def classes_file(solutions: Sequence[Solution], counts: Sequence[int], command: str) -> LeanFile:
    """H* = tdeg up to four bits, from one exact solution for each symmetry class on four."""
    writer = Writer("stored_four_bits", {"Proofs.Rules.Classes"})
    duals = [dual_digits(_degree_weights(solution)[1]) for solution in solutions]
    forms = (form for s in solutions for side in s["witness"].values() for form in side)
    width = max(*map(sum, duals), *(2 * abs(c) for form in forms for c in form)).bit_length()
    rows = []
    for solution, dual in zip(solutions, duals, strict=True):
        heads = zip(*(solution["witness"][s] for s in ("numerators", "denominators")), strict=True)
        codes = ", ".join(packed(_head_digits(top, bottom, width), width) for top, bottom in heads)
        rows.append(f"⟨0x{int(solution['table'], 2):04x}, {packed(dual, width)}, [{codes}]⟩")
    everything, accepted = "[]", "rfl"
    for start in reversed(range(0, len(rows), _CLASSES_A_THEOREM)):
        label = f"classes{start // _CLASSES_A_THEOREM}"
        listed = writer.items(label, "ClassCertificate", rows[start : start + _CLASSES_A_THEOREM])
        piece = writer.accepted(f"{label}_ok", f"{listed}.all (·.check {width})")
        everything = f"{listed} ++\n    ({everything})"
        accepted = f"all_append {piece} <|\n    {accepted}"
    classes = writer.define("classes", "List ClassCertificate", everything)
    ok = writer.fact("classes_ok", f"{classes}.all (·.check {width}) = true", accepted)
    claim = (
        "(∀ n ≤ 4, ∀ f : BoolFn n, hstar K f = tdeg K f) ∧\n"
        f"      (List.range 5).map (fun d => (functions 4).countP (hstar K · = d)) = {[*counts]}"
    )
    writer.theorem(writer.prefix, claim, f"four_bits_of_classes K {ok} {BY_KERNEL}")
    return writer.finish(command)


def _head_digits(top: Sequence[int], bottom: Sequence[int], width: int) -> list[int]:
    offset = 1 << (width - 1)
    digits = [int(bottom[1] > 0), top[0] + offset, bottom[0]]
    for above, below in zip(top[:0:-1], bottom[:0:-1], strict=True):
        digits += [above + offset, abs(below) - 1]
    return digits


def _default_name(table: str) -> str:
    return f"hstar_{table if len(table) <= 32 else hashlib.sha256(table.encode()).hexdigest()[:8]}"


def _between(measure: str, lower: int, upper: int, below: str, above: str) -> tuple[str, str]:
    if lower == upper:
        return f"{measure} = {upper}", f"Nat.le_antisymm\n    ({above})\n    ({below})"
    return f"{lower} ≤ {measure} ∧ {measure} ≤ {upper}", f"⟨{below},\n    {above}⟩"


def _degree_weights(solution: Solution) -> tuple[int, list[int]]:
    """The certified lower bound on tdeg, and its dual weights."""
    table, degree = solution["table"], solution["tdeg"]
    if degree is None or degree <= 1:
        return len(set(table)) - 1, differing_rows(table)
    return degree, list(solution.get("dual") or solution["obstruction"]["weights"])


def _witness_proof(writer: Writer, table: str, witness: Solution, forms: str) -> str:
    """All inputs are checked at once where the table is large and the cleared score is short."""
    n, heads, bound = arity(table), len(witness["numerators"]), 1
    for head in zip(witness["numerators"], witness["denominators"], strict=True):
        bound *= sum(
            abs(constant + sum(min(slope, 0) for slope in slopes)) + sum(map(abs, slopes))
            for constant, *slopes in head
        )
    width = bound.bit_length()
    if n < _AT_ONCE_FROM_BITS or not 0 < heads * n * width << n <= _AT_ONCE_WORK:
        return f"hstar_le_of_witness K _ _ {_witness_accepted(writer, table, forms, heads)}"
    check = f"checkWitnessAtOnce {n} {table_literal(table)} {width} {forms}"
    return f"hstar_le_of_witness_at_once K _ _ {writer.accepted('witness_ok', check)}"


def _witness_accepted(writer: Writer, table: str, forms: str, heads: int) -> str:
    n, literal = arity(table), table_literal(table)
    check = f"checkWitness {n} {literal} {forms}"
    fixed = min(n, (max((heads << n) - 1, 0) // _PIECE_WORK).bit_length())
    if fixed == 0:
        return writer.accepted("witness_ok", check)
    writer.imports.add("Proofs.Pieces")
    sizes = f"{n - fixed} {fixed}"
    piece = writer.define("piece", "Nat → Bool", f"checkPiece {sizes} {literal} {forms}")
    steps = "".join(
        f"\n    |>.next {writer.accepted(f'piece{i}_ok', f'{piece} {i}')}"
        for i in range(1 << fixed)
    )
    pieces = writer.fact("pieces_ok", f"AllBelow {piece} {1 << fixed}", f"AllBelow.zero{steps}")
    proof = f"checkWitness_of_pieces {sizes} {pieces} {BY_KERNEL}"
    return writer.fact("witness_ok", f"{check} = true", proof)
