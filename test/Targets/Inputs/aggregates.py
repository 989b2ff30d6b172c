"""aggregates.py SEED COUNT: prints a C or C++ program that passes random aggregates by value.

Each holds 16-bit floats, and goes to a function as a named argument, through `...` and back as a
result, with a random number of registers taken before it. The program fails if any bit is lost.
-DONLY_CALLERS and -DONLY_CALLEES give its two halves, for two compilers.
"""
import itertools
import random
import sys

rng = random.Random(int(sys.argv[1]))
COUNT = int(sys.argv[2])
HALVES = ["_Float16", "BFLOAT"]
OTHERS = ["float"] * 4 + ["double", "char", "short", "int", "Aligned", "Empty", "Empty", "Empty"]
# The shapes that compilers have got wrong, ahead of the random ones.
KNOWN = [
    "_Float16",
    "BFLOAT",
    "_Complex _Float16",
    ("union", [("_Float16", 3), ("float", 0)]),
    ("union", [("BFLOAT", 7), ("float", 3)]),
    ("union", [("float", 0), ("_Float16", 6)]),
    ("struct", [("float", 0), ("Empty", 0), ("_Float16", 0)]),
    ("struct", [("_Float16", 2), ("Empty", 0), ("BFLOAT", 0), ("int", 0)]),
    ("struct", [("int", 2), (("union", [("float", 0), ("_Float16", 4)]), 0)]),
    ("struct", [("_Float16", 0), ("_Float16", 0)]),
    ("struct", [("BFLOAT", 0), ("BFLOAT", 0)]),
    ("struct", [("BFLOAT", 0), ("int", 0)]),
    ("struct", [("_Float16", 4)]),
    ("struct", [("_Float16", 2), ("Aligned", 0)]),
    ("struct", [("BFLOAT", 0), ("Aligned", 0)]),
]
names = itertools.count()


def draw(depth):
    """A type's name, or a keyword with members, each with its length as an array or 0."""
    members = [(rng.choice(HALVES + ["_Complex _Float16"] * (depth % 2)), rng.choice([0, 0, 2, 3]))]
    for _ in range(rng.randint(0, 2)):
        nested = depth and rng.random() < 0.3
        member = draw(depth - 1) if nested else rng.choice(HALVES * 2 + OTHERS)
        members.append((member, 0 if member == "Empty" else rng.choice([0, 0, 0, 1, 2])))
    rng.shuffle(members)
    return rng.choice(["struct", "union"]), members


def declare(shape):
    """Prints what the type needs, and returns its name and the paths to its numbers."""
    if isinstance(shape, str):
        return shape, {"Empty": [], "Aligned": [".f"]}.get(shape, [""])
    keyword, members = shape
    fields, paths = "", []
    for index, (member, length) in enumerate(members):
        ctype, inner = declare(member)
        fields += f" {ctype} m{index}{f'[{length}]' if length else ''};"
        elements = [f"[{i}]" for i in range(length)] or [""]
        paths += [f".m{index}{element}{path}" for element in elements for path in inner]
    name = f"T{next(names)}"
    print(f"typedef {keyword} {{{fields} }} {name};")
    return name, paths


print("""#include <stdarg.h>
#ifndef BFLOAT
#define BFLOAT __bf16
#endif
#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *, ...);
typedef struct {} Empty;
typedef struct { float f __attribute__((aligned(8))); } Aligned;
#define APART __attribute__((noinline))
/* Every byte differs. None makes a NaN of a float or a double, which x87 may change. */
APART static void fill(void *object, int size) {
  for (int i = 0; i < size; ++i)
    ((unsigned char *)object)[i] = (1 + 3 * i) % 112;
}
#define SAME(path) !__builtin_memcmp(&got path, &right path, sizeof got path)
#define CHECK(call) if (!(call)) failures += printf("%s fails\\n", #call) > 0
extern volatile int busy;
#ifndef ONLY_CALLERS
volatile int busy;
#endif""")

for n in range(COUNT):
    ctype, paths = declare(KNOWN[n] if n < len(KNOWN) else draw(rng.randint(0, 2)))
    before = ["long"] * rng.choice([0, 0, 4, 5, 8]) + ["double"] * rng.choice([0, 0, 0, 6, 7, 8])
    parameters = "".join(f"{t} p{i}, " for i, t in enumerate(before))
    arguments = "".join(f"({t}){i}, " for i, t in enumerate(before))
    skips = "".join(f" va_arg(list, {t});" for t in before)
    print(f"""APART static int is{n}(const {ctype} *value) {{
  {ctype} got, right;
  __builtin_memcpy(&got, value, sizeof got);
  fill(&right, sizeof right);
  return {' && '.join(f'SAME({path})' for path in paths)};
}}
int named{n}({parameters}{ctype} x, int last);
int variadic{n}(int first, ...);
{ctype} returned{n}({ctype} x);
#ifndef ONLY_CALLERS
APART int named{n}({parameters}{ctype} x, int last) {{ return is{n}(&x) && last == 7; }}
APART int variadic{n}(int first, ...) {{
  va_list list;
  va_start(list, first);{skips}
  {ctype} x = va_arg(list, {ctype}), y = va_arg(list, {ctype});
  int last = va_arg(list, int);
  va_end(list);
  return is{n}(&x) && is{n}(&y) && last == 7;
}}
APART {ctype} returned{n}({ctype} x) {{ while (busy) {{}} return x; }}
#endif
#ifndef ONLY_CALLEES
static int test{n}(void) {{
  int failures = 0;
  {ctype} x, y;
  fill(&x, sizeof x);
  CHECK(named{n}({arguments}x, 7));
  CHECK(variadic{n}(0, {arguments}x, x, 7));
  y = returned{n}(x);
  while (busy) {{}}
  CHECK(is{n}(&y));
  return failures;
}}
#endif""")

print("#ifdef __cplusplus\n}\n#endif\n#ifndef ONLY_CALLEES")
print("int main(void) { return !!(", " + ".join(f"test{n}()" for n in range(COUNT)), "); }\n#endif")
