"""Random literals, with and without suffixes."""
from dice import Dice
from expressions import Expr, constant
from kinds import (BOOL, DOUBLE, ENUM, FLOAT, HALF, INT, INT64, LITERAL_FLOAT, LITERAL_INT, UINT,
                   UINT64, Dialect, Type, require)
from values import ENUMERATORS, Value, convert

SMALL_INTEGERS = "0 1 1 2 2 3 4 5 7 8 12 0x1f 017".split()
LARGE_INTEGERS = "33 255 1000 32767 65535 65537 16777217 0x7fffffff 0x80000000 0xffffffff".split()
LARGE_INTEGERS += ["3000000000", "0x100000003"]
SHORT_FLOATS = "0.0 0.25 .5 0.5 1.0 1.5 2.0 2. 2.75 3.0 4.0 1e1 75e-2".split()
# These tell apart the widths in which a literal may be read.
LONG_FLOATS = "0.1 0.3 1.1 2049.0 16777216.0 16777217.0 1.00000001 4294967297.0".split()
INTEGER_SUFFIXES = {"u": UINT, "U": UINT, "l": INT, "ul": UINT, "ll": INT64, "ull": UINT64}


def integer_literal(dice: Dice) -> Expr:
    text = dice.pick(LARGE_INTEGERS if dice.chance(0.15) else SMALL_INTEGERS)
    value = Value(Type(LITERAL_INT), (int(text, 8 if text.isdigit() and text[0] == "0" else 0),))
    if dice.chance(0.65):
        return constant(text, value)
    suffix = dice.pick(list(INTEGER_SUFFIXES))
    # DXC takes `017l` and `0x1fl` to be unsigned.
    require(suffix != "l" or text[0] != "0")
    typed = convert(value, Type(INTEGER_SUFFIXES[suffix]))
    require(typed.lanes == value.lanes)
    return constant(text + suffix, typed)


def float_literal(dice: Dice, dialect: Dialect) -> Expr:
    text = dice.pick(LONG_FLOATS if dice.chance(0.2) else SHORT_FLOATS)
    suffix, kind = dice.pick([("", LITERAL_FLOAT)] * 6 + [
        ("f", FLOAT), ("F", FLOAT), ("h", HALF if dialect.native16 else FLOAT), ("L", DOUBLE)])
    return constant(text + suffix, convert(Value(Type(LITERAL_FLOAT), (float(text),)), Type(kind)))


def literal(dice: Dice, dialect: Dialect, has_floats: bool) -> Expr:
    roll = dice.below(16)
    if roll == 0:
        truth = dice.below(2)
        return constant(("false", "true")[truth], Value(Type(BOOL), (truth,)))
    if roll == 1:
        name = dice.pick(list(ENUMERATORS))
        return constant(dice.pick(["", "Colour::"]) + name, Value(Type(ENUM), (ENUMERATORS[name],)))
    return integer_literal(dice) if roll < 11 or not has_floats else float_literal(dice, dialect)
