#!/usr/bin/env python3
"""Prints lib/Numerics/Elementary/Coefficients.inc.

Function values come from series in decimal arithmetic and the fits use only IEEE operations,
so the output does not depend on the machine's maths library.
"""
import decimal
import itertools
import math
import struct
from decimal import Decimal
from typing import Callable, Sequence

decimal.getcontext().prec = 80
Function = Callable[[Decimal], Decimal]
Rounding = Callable[[float], float]

SAMPLES = 120
REWEIGHTINGS = 25
LOG_RANGE = math.sqrt(0.5) - 1, math.sqrt(2) - 1


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """The sum of the terms that start at `first`, where term n is ratio(n) times the last."""
    total = term = first
    for n in itertools.count(1):
        term *= ratio(n)
        total += term
        if abs(term) < Decimal("1e-70"):
            break
    return total


def atan_slope(u: Decimal) -> Decimal:
    """atan(z) / z at u = z^2, by Euler's series."""
    return series(1 / (1 + u), lambda n: 2 * n * u / ((2 * n + 1) * (1 + u)))


PI = 4 * atan_slope(Decimal(1))
LN2 = Decimal(2).ln()
LN10 = Decimal(10).ln()


def asin_slope(u: Decimal) -> Decimal:
    """asin(z) / z at u = z^2."""
    return series(Decimal(1), lambda n: u * (2 * n - 1) ** 2 / (2 * n * (2 * n + 1)))


def sin_pi_slope(u: Decimal) -> Decimal:
    """sin(pi z) / z at u = z^2."""
    return series(PI, lambda n: -u * PI * PI / (2 * n * (2 * n + 1)))


def exp2(f: Decimal) -> Decimal:
    return (f * LN2).exp()


def log_slope(ln_base: Decimal) -> Function:
    return lambda f: (1 + f).ln() / (f * ln_base)


def erf(x: Decimal) -> Decimal:
    return x * erf_slope(x * x)


def erf_slope(u: Decimal) -> Decimal:
    """erf(z) / z at u = z^2."""
    return series(2 / PI.sqrt(), lambda n: 2 * u / (2 * n + 1)) * (-u).exp()


def erfc_slope(centred: Decimal) -> Decimal:
    """(erfc(a) e^(a^2) - 1) / t, where t = a / (a + 2) and `centred` is t - 3/8."""
    t = centred + Decimal(3) / 8
    a = 2 * t / (1 - t)
    return ((1 - erf(a)) * (a * a).exp() - 1) / t


def stirling_slope(u: Decimal) -> Decimal:
    """What log(a!) has beyond Stirling's formula, times a, at u = 1 / a^2."""
    a = 1 / u.sqrt()
    far, steps = a + 1000, (a + k for k in range(1, 1001))
    log_factorial = stirling(far) + 1 / (12 * far) - 1 / (360 * far ** 3) + 1 / (1260 * far ** 5)
    return (log_factorial - Decimal(math.prod(steps)).ln() - stirling(a)) * a


def stirling(a: Decimal) -> Decimal:
    return (a + Decimal("0.5")) * a.ln() - a + (2 * PI).ln() / 2


def log_factorial_ratio(t: Decimal) -> Decimal:
    """log(a!) / (a (a - 1)), where t = (a - 5/4) / (a + 13/4)."""
    a = (5 + 13 * t) / (4 * (1 - t))
    return (stirling(a) + stirling_slope(1 / (a * a)) / a) / (a * (a - 1))


def to_float(x: float) -> float:
    return float(struct.unpack("f", struct.pack("f", x))[0])


def to_multiple(x: float, bits: int) -> float:
    return math.ldexp(round(math.ldexp(x, bits)), -bits)


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(x * y for x, y in zip(a, b))


def least_squares(columns: list[list[float]], goal: list[float]) -> tuple[float, list[float]]:
    """The last column's factor in the best fit to `goal`, and what the fit leaves over."""
    rest = columns + [goal]
    factor = 0.0
    while len(rest) > 1:  # Modified Gram-Schmidt.
        axis, *rest = rest
        length = dot(axis, axis)
        for i, column in enumerate(rest):
            factor = dot(column, axis) / length
            rest[i] = [c - factor * a for c, a in zip(column, axis)]
    return factor, rest[0]


def fit(function: Function, low: float, high: float, powers: range, head: float = 0,
        rounding: Rounding = to_float) -> list[float]:
    """Coefficients of `powers` that, with `head` added, have about the least largest relative
    error from `function`. Each is rounded before the higher ones are fitted, which then make up
    for it. The fit is Lawson's: least squares, with the weights moved to where the error is."""
    steps = [(2 * i + 1) / SAMPLES - 1 for i in range(SAMPLES)]
    # Denser at the ends, where a polynomial's error swings fastest.
    points = [(low + high) / 2 + (high - low) * s * (3 - s * s) / 4 for s in steps]
    values = [float(function(Decimal(x))) for x in points]
    goal = [(v - head) / v for v in values]
    columns = [[math.prod([x] * p) / v for x, v in zip(points, values)] for p in reversed(powers)]
    weights = [1.0] * SAMPLES
    coefficients: list[float] = []
    while columns:
        for _ in range(1 if coefficients else REWEIGHTINGS):
            *weighted, target = ([w * c for w, c in zip(weights, column)]
                                 for column in columns + [goal])
            factor, errors = least_squares(weighted, target)
            weights = [math.sqrt(abs(w * e)) for w, e in zip(weights, errors)]
            largest = max(weights)
            weights = [max(w / largest, 1e-3) for w in weights]
        coefficients.append(rounding(factor))
        goal = [g - coefficients[-1] * c for g, c in zip(goal, columns.pop())]
    return coefficients


def literal(x: float) -> str:
    digits, exponent = x.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}f"


def define(declaration: str, items: Sequence[str], comment: str) -> None:
    print(f"\n/// {comment}\ninline constexpr {declaration} = {{")
    for start in range(0, len(items), 4):
        print("    " + " ".join(f"{item}," for item in items[start:start + 4]))
    print("};")


def floats(name: str, values: Sequence[float], comment: str) -> None:
    define(f"float {name}[]", [literal(v) for v in values], comment)


def fixed(name: str, values: Sequence[float], comment: str) -> None:
    define(f"int32_t {name}[]", [str(round(math.ldexp(v, 30))) for v in values], comment)


def pieces(value: Decimal, *ends: int) -> list[float]:
    """Floats that add up to `value`: one that ends at the bit 2^-end for each end, and a tail."""
    result = []
    for end in ends:
        result.append(to_multiple(float(value), end))
        value -= Decimal(result[-1])
    return result + [to_float(float(value))]


def split(name: str, value: Decimal, end: int) -> None:
    head, tail = map(literal, pieces(value, end))
    print(f"inline constexpr Split {name} = {{{head}, {tail}}};")


def constant(name: str, value: Decimal) -> None:
    print(f"inline constexpr float {name} = {literal(to_float(float(value)))};")


def headed(name: str, head: float, tail: Sequence[float], comment: str) -> None:
    floats(f"{name}Tail", tail, comment)
    print(f"inline constexpr float {name}Head = {literal(head)};")


def special_functions() -> None:
    # Past each limit, the result rounds to 1 or to 0.
    for name, limit, terms in ("Half", 2.625, 12), ("BFloat", 2.25, 9):
        middle = limit * limit / 2
        floats(f"{name}Erf", fit(lambda u: erf_slope(u + Decimal(middle)), -middle, middle,
                                 range(terms)), "erf(z) / z in z^2 - limit^2 / 2")
        constant(f"{name}ErfLimit", Decimal(limit))
    for name, limit, terms in ("Half", 4, 9), ("BFloat", 9.75, 9):
        floats(f"{name}Erfc", fit(erfc_slope, -0.375, limit / (limit + 2) - 0.375, range(terms)),
               "(erfc(a) e^(a^2) - 1) / t in t - 3/8, where t = a / (a + 2)")
        constant(f"{name}ErfcLimit", Decimal(limit))
    floats("LogFactorial", fit(log_factorial_ratio, -5 / 13, 11 / 29, range(10)),
           "log(a!) / (a (a - 1)) in (a - 5/4) / (a + 13/4), up to a = 4")
    floats("Stirling", fit(stirling_slope, 0, 1 / 16, range(3)),
           "What log(a!) has beyond Stirling's formula, times a, in 1 / a^2")
    constant("HalfLogOfTwoPi", (2 * PI).ln() / 2)
    floats("SinPiOverPiTail", fit(lambda u: sin_pi_slope(u) / PI, 0, 0.25, range(1, 6), 1),
           "(sin(pi z) / pi - z) / z^3 in z^2")
    third = Decimal(1) / 3
    floats("CubeRootSlope", fit(lambda f: (1 + f) ** third, *LOG_RANGE, range(1, 9), 1),
           "(cbrt(1 + f) - 1) / f")
    constant("CubeRootOf2", 2 ** third)
    constant("CubeRootOf4", 4 ** third)


def main() -> None:
    print("// Generated by utils/elementary/coefficients.py. Polynomials start with their\n"
          "// constant term.\n")
    split("Log2OfE", 1 / LN2, 12)
    split("Log2OfTen", LN10 / LN2, 11)
    split("LogOfTwo", LN2, 8)
    split("Log10OfTwo", LN2 / LN10, 8)
    floats("Exp2Slope", fit(lambda f: (exp2(f) - 1) / f, -0.505, 0.505, range(6)),
           "(2^f - 1) / f")

    for name, ln_base in ("Log", Decimal(1)), ("Log2", LN2), ("Log10", LN10):
        head = to_multiple(float(1 / ln_base), 8)
        headed(name, head, fit(log_slope(ln_base), *LOG_RANGE, range(9), head),
               f"{name.lower()}(1 + f) / f, less the head")

    floats("InversePi", pieces(1 / PI, 14, 28), "1 / pi: two pieces of 13 bits, and the rest")
    words = struct.unpack(">6i", int(2 ** 191 / PI).to_bytes(24, "big"))
    define("int32_t InversePiWords[]", [str(word) for word in words],
           "The bits of 1 / pi, from the units down")
    headed("SinPi", 3.0, fit(sin_pi_slope, 0, 0.254, range(5), 3),
           "sin(pi z) / z in z^2, less the head")
    floats("AsinTail", fit(asin_slope, 0, 0.25, range(1, 6), 1), "(asin(z) - z) / z^3 in z^2")
    floats("AtanTail", fit(atan_slope, 0, 1, range(1, 9), 1), "(atan(z) - z) / z^3 in z^2")
    special_functions()

    def to_q30(x: float) -> float:
        return to_multiple(x, 30)

    fixed("FixedLog2Slope", fit(log_slope(LN2), *LOG_RANGE, range(12), 0, to_q30),
          "log2(1 + f) / f, in units of 2^-30")
    fixed("FixedExp2", fit(exp2, -0.5, 0.5, range(8), 0, to_q30), "2^f, in units of 2^-30")
    below_one = 1 - math.ldexp(1, -30)
    fixed("FixedAtanSlope", [below_one] + fit(atan_slope, 0, 1, range(1, 10), below_one, to_q30),
          "atan(z) / z in z^2, in units of 2^-30")
    print("\n/// pi / 2, in units of 2^-29")
    print(f"inline constexpr int32_t FixedHalfPi = {round(PI * 2 ** 28)};")
    print("/// 2 / pi, in units of 2^-31")
    print(f"inline constexpr int32_t FixedTwoOverPi = {round(2 ** 32 / PI)};")


if __name__ == "__main__":
    main()
