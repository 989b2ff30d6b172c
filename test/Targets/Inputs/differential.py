"""differential.py SEED: prints a C program of random expressions over both types.

Each is evaluated here with one rounding a step. The program computes it in a loop and, where C
allows, as a constant, and fails if any bit differs. So all targets that pass agree. Some steps mix
the formats, and some send a value through a function, alone or in an aggregate.
"""
import math
import random
import sys
from fractions import Fraction

INPUTS = 16
# Bits of precision, and the largest exponent.
FORMATS = {"_Float16": (11, 15), "__bf16": (8, 127)}
PRECISIONS = FORMATS | {"float": (24, 127)}
rng = random.Random(int(sys.argv[1]))


def rounded(ctype, x):
    if x == 0 or not math.isfinite(x):
        return float(x)
    precision, top = PRECISIONS[ctype]
    unit = Fraction(2) ** (max(math.frexp(x)[1], 2 - top) - precision)
    size = float(round(abs(Fraction(x)) / unit) * unit)
    return math.copysign(math.inf if size >= 2.0 ** (top + 1) else size, x)


def divide(x, y):
    return x / y if y else x * math.copysign(math.inf, y)


def fma(x, y, z):
    finite = math.isfinite(x * y + z)
    return finite and Fraction(x) * Fraction(y) + Fraction(z) or x * y + z


def integral(function):
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def maximum(x, y):
    numbers = [v for v in (x, y) if v == v] or [x]
    return max(numbers, key=lambda v: (v, math.copysign(1, v)))


CALL = "__builtin_elementwise_"
OPERATORS = {
    "({} + {})": lambda x, y: x + y,
    "({} - {})": lambda x, y: x - y,
    "({} * {})": lambda x, y: x * y,
    "({} / {})": divide,
    "(-{})": lambda x: -x,
    "({} < {} ? {} : {})": lambda x, y, a, b: a if x < y else b,
}
FUNCTIONS = {
    "KEEP({})": lambda x: x,
    "IN_UNION({})": lambda x: x,
    "IN_STRUCT({})": lambda x: x,
    CALL + "fma({}, {}, {})": fma,
    CALL + "fmod({}, {})": lambda x, y: math.fmod(x, y) if y and not math.isinf(x) else math.nan,
    CALL + "maximumnum({}, {})": maximum,
    CALL + "sqrt(" + CALL + "abs({}))": lambda x: math.sqrt(abs(x)),
    CALL + "floor({})": integral(math.floor),
    CALL + "roundeven({})": integral(round),
    CALL + "ldexp({}, -7)": lambda x: x / 128,
    CALL + "tanh({})": math.tanh,
    CALL + "sin({})": lambda x: math.nan if math.isinf(x) else math.sin(x),
}


def draw(ctype):
    precision, top = FORMATS[ctype]
    if rng.random() < 0.04:
        return rng.choice([0.0, -0.0, math.inf])
    exponent = rng.randint(-3, 3) if rng.random() < 0.8 else rng.randint(2 - top - precision, top)
    return rounded(ctype, rng.uniform(-2, 2) * 2.0**exponent)


def literal(x):
    return "(" + x.hex().replace("inf", "INFINITY").replace("nan", "NAN") + ")"


variables = {
    f"{name}{number}": (ctype, [draw(ctype) for _ in range(INPUTS)])
    for name, ctype in zip("hb", FORMATS)
    for number in range(4)
}


def expression(ctype, depth, table):
    """Its text, with `{h0}` for a variable, and its value on each input."""
    if depth == 0:
        name = rng.choice([name for name, (t, _) in variables.items() if t == ctype])
        return "{" + name + "}", variables[name][1]
    if rng.random() < 0.15:
        text, values = expression(rng.choice(list(FORMATS)), depth - 1, table)
        through = rng.choice(["", "(float)", "(double)"])
        return f"(({ctype}){through}{text})", [rounded(ctype, x) for x in values]
    if rng.random() < 0.2:
        return mixed(ctype, depth, table)
    form, function = rng.choice(list(table.items()))
    parts = [expression(ctype, rng.randrange(depth), table) for _ in range(form.count("{}"))]
    values = [rounded(ctype, function(*x)) for x in zip(*(values for _, values in parts))]
    return form.format(*(text for text, _ in parts)), values


def mixed(ctype, depth, table):
    """An operator on both formats, which is done in float. Double rounds innocuously to that."""
    form, function = rng.choice([pair for pair in OPERATORS.items() if pair[0].count("{}") > 1])
    types = [t for _ in range(form.count("{}") // 2) for t in rng.sample(list(FORMATS), 2)]
    parts = [expression(t, rng.randrange(depth), table) for t in types]
    exact = [function(*x) for x in zip(*(values for _, values in parts))]
    text = form.format(*(text for text, _ in parts))
    return f"(({ctype}){text})", [rounded(ctype, rounded("float", x)) for x in exact]


print("""#include <math.h>
#include <stdio.h>
static int failures;
static void compare(const char *text, const float *got, const float *right, int count) {
  for (int i = 0; i < count; ++i)
    if (__builtin_memcmp(got + i, right + i, 4) && !(isnan(got[i]) && isnan(right[i])))
      failures += printf("%s, input %d: %a, not %a\\n", text, i, got[i], right[i]) > 0;
}
static volatile int busy;
#define CALLS(T, t) \\
  typedef union { float f; T lane[3]; } Union##t; \\
  typedef struct { T first, second; } Struct##t; \\
  __attribute__((noinline)) T keep##t(T x) { while (busy) {} return x; } \\
  __attribute__((noinline)) Struct##t turn##t(Struct##t x) { \\
    while (busy) {} \\
    return (Struct##t){x.second, x.first}; \\
  } \\
  __attribute__((noinline)) T last##t(Union##t x) { while (busy) {} return x.lane[2]; } \\
  static T union##t(T x) { return last##t((Union##t){.lane = {0, 0, x}}); } \\
  static T struct##t(T x) { return turn##t((Struct##t){x, 0}).second; }
CALLS(_Float16, h)
CALLS(__bf16, b)
#define EITHER(f, x) _Generic(x, _Float16: f##h, __bf16: f##b)(x)
#define KEEP(x) EITHER(keep, x)
#define IN_UNION(x) EITHER(union, x)
#define IN_STRUCT(x) EITHER(struct, x)""")
for name, (ctype, values) in variables.items():
    print(f"{ctype} {name}[] = {{{', '.join(map(literal, values))}}};")
COUNT = 48
for number in range(COUNT):
    ctype, constant = rng.choice(list(FORMATS)), number % 2
    text, values = expression(ctype, 4, OPERATORS if constant else OPERATORS | FUNCTIONS)
    print(f"""void test{number}(void) {{
  static const float right[] = {{{', '.join(map(literal, values))}}};
  float got[{INPUTS}];
  for (int i = 0; i < {INPUTS}; ++i)
    got[i] = {text.format_map({name: name + "[i]" for name in variables})};
  compare("test{number}", got, right, {INPUTS});""")
    if constant:
        first = {name: f"({t}){literal(values[0])}" for name, (t, values) in variables.items()}
        print(f"  static const float folded = {text.format_map(first)};")
        print(f'  compare("constant {number}", &folded, right, 1);')
    print("}")
print("int main(void) {", *(f"test{number}();" for number in range(COUNT)), "return !!failures; }")
