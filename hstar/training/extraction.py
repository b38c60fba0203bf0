"""From the atoms of a trained model to an integer witness."""

from __future__ import annotations

from fractions import Fraction

from hstar.attention.normal_form import NormalForm, Ratio
from hstar.boolean.function import BooleanFunction
from hstar.certificates.witness import Witness
from hstar.polynomials.forms import Form, minimum_on_cube, mirrored

_PRECISIONS = (2, 4, 6, 9, 12, 16, 24, 32, 48)
_WIDEST_BITS = 400


def certify(form: NormalForm, f: BooleanFunction) -> Witness | None:
    """The coarsest rounding of the atoms that the kernel accepts for f, if there is one."""
    ratios = [_normalised(atom.ratio()) for atom in form.atoms]
    if any(abs(b) >> _WIDEST_BITS for ratio in ratios for b in map(int, ratio.denominator)):
        return None
    for bits in _PRECISIONS:
        denominators = [_round_oriented(ratio.denominator, 1 << bits) for ratio in ratios]
        numerators = [[round(a * (1 << bits)) for a in ratio.numerator] for ratio in ratios]
        if ratios:
            numerators[0] = [
                round(a * (1 << bits) + form.constant * b)
                for a, b in zip(ratios[0].numerator, denominators[0], strict=True)
            ]
        if (witness := Witness(numerators, denominators)).computes(f):
            return witness
    return None


def _normalised(ratio: Ratio) -> Ratio:
    """The same ratio, with 1 as the least value of its denominator."""
    least = Fraction(minimum_on_cube(ratio.denominator))
    return Ratio(*(tuple([entry / least for entry in form]) for form in ratio))


def _round_oriented(denominator: Form, scale: int) -> list[int]:
    """Integers with slopes of one strict sign, and with `scale` as their least value."""
    sizes = [max(1, round(abs(slope) * scale)) for slope in denominator[1:]]
    if any(slope < 0 for slope in denominator[1:]):
        return list(mirrored([scale, *sizes]))
    return [scale, *sizes]
