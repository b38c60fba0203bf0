"""Building functions.

Formulas, gates, composition and minors. A new input always comes first.
"""

from collections.abc import Sequence
from itertools import permutations

import hstar
from hstar import BooleanFunction
from hstar.boolean import operations
from hstar.boolean.function import MAX_BITS
from hstar.polynomials.formulas import parse_formula
from theorem_ledger.checks import Finite, Refusal, context, word
from theorem_ledger.fields.heads.words._adopting import adopt
from theorem_ledger.fields.heads.words._effort import of_pairs, of_table
from theorem_ledger.fields.heads.words.catalogue._counting import choices, listed, mapped, tuples
from theorem_ledger.fields.heads.words.functions import BITS


@word(limits=BITS, eager=True)
def formula(text: str, n: int | None = None) -> BooleanFunction:
    """The function of a formula such as `"x1 & (x2 | ~x3)"` or `"2*x1 - x2 + x3 > 1"`.

    From loosest to tightest, the operators are `|`, `^`, `&`, comparisons, `+ -`, `* /`, `~` and
    `**`. The bit `xi` is 0 or 1, and its sign `zi` is 1 − 2xi. There are n inputs, or as many as
    the last variable. The limits are 4,000 characters, 40 levels of nesting, values of 256 bits,
    and 2 ** (23 − n) operators.
    """
    return parse_formula(text, n)


constant = adopt(__name__, operations.constant, limits=BITS)
variable = adopt(__name__, operations.variable, limits=BITS)


@word(lean="HeadComplexity.gate")
def gate(g: BooleanFunction, f: BooleanFunction) -> BooleanFunction:
    """g(z, f(x)) for a two-input g and a new bit z: `gate(parity(2), f)` is z XOR f."""
    operations.require_gate(g)
    return operations.compose(g, [operations.variable(1, 1), f])


@word
def branch(f0: BooleanFunction, f1: BooleanFunction) -> BooleanFunction:
    """f0(x) where a new bit z is 0, and f1(x) where it is 1."""
    if f0.n != f1.n:
        raise ValueError(f"the branches must share inputs, but take {f0.n} and {f1.n}")
    return BooleanFunction(f0.table + f1.table)


@word(
    cost=lambda g, left, right: 10 + of_table(left.n + right.n) // 4,
    lean="HeadComplexity.composeTwo",
)
def compose_two(
    g: BooleanFunction, left: BooleanFunction, right: BooleanFunction
) -> BooleanFunction:
    """g(left(x), right(y)) for a two-input g, on the inputs x and then y."""
    return operations.compose(g, [left, right])


compose = adopt(__name__, operations.compose)
substitute = adopt(__name__, operations.substitute)


@word(cost=lambda f, g: of_pairs(f.n), lean="HeadComplexity.onPairs")
def on_pairs(f: BooleanFunction, g: BooleanFunction) -> BooleanFunction:
    """f(g(x₁, y₁), ..., g(xₘ, yₘ)) on the inputs x₁..xₘ, y₁..yₘ."""
    return operations.on_pairs(f, g)


permute = adopt(__name__, operations.permute, lean="HeadComplexity.Words.permute")
identify = adopt(__name__, operations.identify)


@word(lean="HeadComplexity.Words.usesInput")
def uses_input(f: BooleanFunction, i: int) -> bool:
    """Whether input i ever affects f."""
    return f.restrict(i, 0) != f.restrict(i, 1)


@word(limits={"n": (0, 8)}, lean="HeadComplexity.Words.inputOrders")
def input_orders(n: int) -> Sequence[tuple[int, ...]]:
    """The n! orders of the inputs 1..n, for `permute`."""
    return tuple(permutations(range(1, n + 1)))


@word(
    limits=BITS,
    cost=lambda f, n: 10 * n + of_table(n) // 8,
    lean="HeadComplexity.Words.positiveMinors",
)
def positive_minors(f: BooleanFunction, n: int) -> Finite[BooleanFunction]:
    """f with each input replaced by 0, 1 or one of x₁..xₙ, in every way."""
    if f.n == 0:
        return listed([operations.constant(n, int(f.table))])
    constants = [operations.constant(n, bit) for bit in (0, 1)]
    sources = listed([*constants, *(operations.variable(n, i) for i in range(1, n + 1))])

    def minor(inner: Sequence[BooleanFunction]) -> BooleanFunction:
        context().spend(10 + of_table(n))
        return operations.substitute(f, inner)

    return mapped(minor, tuples([sources] * f.n))


@word(limits={"k": (0, 64)})
def with_flips(f: BooleanFunction, k: int) -> Finite[BooleanFunction]:
    """Every function that differs from f at exactly k inputs."""
    bits, size = int(f.table, 2), len(f.table)

    def flipped(places: tuple[int, ...]) -> BooleanFunction:
        return BooleanFunction(format(bits ^ sum(1 << place for place in places), f"0{size}b"))

    return mapped(flipped, choices(listed(range(size)), k))


@word(limits={"n": (1, 4)})
def function_classes(n: int) -> Finite[BooleanFunction]:
    """The least function in each class of n bits: there are 2, 5, 26 and 1,072.

    A class is closed under permuting inputs, negating all inputs, and negating the output.
    """
    return listed(list(hstar.representatives(n)))


@word(cost=lambda sizes: of_table(min(sum(sizes), MAX_BITS)))
def block_functions(sizes: Sequence[int]) -> Finite[BooleanFunction]:
    """Every function of the numbers of 1s in consecutive blocks of these sizes.

    Blocks of size 1 give all functions, so `sample` can draw tables of up to 14 bits from it.
    """
    if min(sizes, default=1) < 1 or sum(sizes) > MAX_BITS:
        raise Refusal(f"blocks have 1 or more bits, and at most {MAX_BITS} in all (the limit)")
    cells = [0]
    for size in sizes:
        cells = [(size + 1) * cell + x.bit_count() for cell in cells for x in range(1 << size)]

    def item_at(index: int) -> BooleanFunction:
        labels = format(index, f"0{cells[-1] + 1}b")
        return BooleanFunction("".join([labels[cell] for cell in cells]))

    return Finite(2 << cells[-1], item_at)
