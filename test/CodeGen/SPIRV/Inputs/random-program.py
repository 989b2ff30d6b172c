"""Usage: random-program.py SEED COUNT

Prints COUNT random functions that are both HLSL and C++. As a shader they fill a buffer; as a
program they print the job that expects the same words.
"""
import random
import sys

PROLOGUE = """
#ifdef __HLSL_VERSION
#define INOUT(T) inout T
#define HINT(Name) [Name]
#else
#include <cstdio>
#define INOUT(T) T &
#define HINT(Name)
typedef unsigned uint;
typedef uint uint3 __attribute__((ext_vector_type(3)));
#endif
struct Inner { uint a; uint3 v; };
struct Outer { uint b[3]; Inner in2[2]; bool flag; };
static const uint Table[5] = {3, 1, 4, 1, 5};
static uint Trace = 0;
static uint Kept[4] = {9, 8, 7, 6};
"""
EPILOGUE = """
#ifdef __HLSL_VERSION
RWStructuredBuffer<uint> Out : register(u0);
[numthreads(32, 1, 1)] void main(uint I : SV_GroupIndex) { Out[I] = run(I); }
#else
int main() {
  printf("DISPATCH: 1\\nBIND: u0 buffer u32 size=32\\nEXPECT: u0 =");
  for (uint I = 0; I < 32; ++I) {
    Trace = 0, Kept[0] = 9, Kept[1] = 8, Kept[2] = 7, Kept[3] = 6;
    printf(" %#x", run(I));
  }
  puts("");
}
#endif
"""
random.seed(int(sys.argv[1]))
pick = random.choice


def index(count, depth):
    return pick([str(random.randrange(count)), f"{value(depth)} % {count}u"])


def place(depth=0):
    if depth < 0 or random.random() < 0.6:
        return pick("xyz")
    return pick([
        lambda: f"t[{index(2, depth - 1)}][{index(3, depth - 1)}]",
        lambda: f"s.b[{index(3, depth - 1)}]",
        lambda: f"s.in2[{index(2, depth - 1)}].a",
        lambda: f"s.in2[{index(2, depth - 1)}].v.{pick('xyz')}",
        lambda: f"s.in2[{index(2, depth - 1)}].v[{index(3, depth - 1)}]",
        lambda: f"Kept[{index(4, depth - 1)}]",
    ])()


def value(depth=2):
    if depth <= 0:
        return place(depth) if depth < 0 or random.random() < 0.8 else f"{random.randrange(99)}u"
    a, b = value(depth - 1), value(depth - 1)
    return pick([
        lambda: f"({a} {pick('+-*^|&')} {b})",
        lambda: f"({a} {pick('+-^')} {b})",
        lambda: f"({a} {pick(['<<', '>>'])} ({b} & 7u))",
        lambda: f"({a} {pick('/%')} ({b} | 1u))",
        lambda: f"(uint)((int){a} {pick(['/', '%', '>>'])} (int)({b} % 30u + 1u))",
        lambda: f"({condition(depth - 1)} ? {a} : {b})",
        lambda: f"(uint){condition(depth - 1)}",
        lambda: f"Table[{a} % 5u]",
    ])()


def condition(depth=1):
    if depth > 0 and random.random() < 0.3:
        return f"({condition(depth - 1)} {pick(['&&', '||', '!='])} {condition(depth - 1)})"
    return pick([
        lambda: f"(({value(depth)} & {1 << random.randrange(6)}u) != 0u)",
        lambda: f"({value(depth)} % 3u == 1u)",
        lambda: f"({value(depth)} < {value(0)})",
        lambda: f"((int){value(depth)} >= (int){value(0)})",
        lambda: pick(["s.flag", "!s.flag"]),
    ])()


def block(depth, jumps, callees):
    lines = [statement(depth - 1, jumps, callees) for _ in range(random.randint(1, 3))]
    if random.random() < 0.3:
        lines.append(pick(jumps))
    return "{\n" + "\n".join(lines) + "\n}"


def statement(depth, jumps, callees):
    def nested(*more):
        return block(depth, jumps + list(more), callees)

    def switch():
        labels = [f"case {n}:" for n in range(4)] + ["default:"]
        random.shuffle(labels)
        arms = [f"{label} {nested('break;')} {pick(['break;', 'break;', ''])}"
                for label in labels[:random.randint(2, 4)]]
        return f"switch ({value(1)} % 5u) {{\n" + "\n".join(arms) + "\n}"

    i, bound = f"i{depth}", pick(["2u", "3u", f"({value(0)} & 3u)"])
    in_loop = ["break;", "continue;"] * 2
    simple = [
        lambda: f"{{ uint r = {value()}; {place(1)} {pick(['=', '+=', '^='])} r; }}",
        lambda: f"Trace = Trace * 31u + {value(1)};",
        lambda: f"s.flag = {condition()};",
        lambda: f"s.in2[{index(2, -1)}] = s.in2[{index(2, -1)}];",
        lambda: f"{{ Inner r = {condition(0)} ? s.in2[0] : s.in2[1]; x += r.a + r.v.y; }}",
    ] + [lambda: f"{{ uint r = {pick(callees)}(y, s); x ^= r; }}"] * bool(callees)
    compound = [
        lambda: f"{pick(['', 'HINT(branch)'])} if ({condition()}) {nested()}",
        lambda: f"if ({condition()}) {nested()} else {nested()}",
        lambda: f"if ({condition()}) {pick(jumps)}",
        lambda: f"{pick(['', 'HINT(loop)', 'HINT(unroll)'])} "
                f"for (uint {i} = 0; {i} < {bound}; ++{i}) {{ z += {i}; {nested(*in_loop)} }}",
        lambda: f"{{ uint {i} = 0; do {nested(*in_loop)} while (++{i} < 3u && {condition()}); }}",
        lambda: f"for (uint {i} = 0;;) {{ if (++{i} > 2u) {pick(['break;', jumps[0]])} "
                f"{nested(*in_loop)} }}",
        switch,
    ]
    return pick(compound if depth > 0 and random.random() < 0.6 else simple)()


print(PROLOGUE)
names = [f"f{n}" for n in range(int(sys.argv[2]))]
for name in names:
    # Only the first is called from the others, which keeps the inlined size down.
    callees = [] if name == names[0] else names[:1]
    print(f"uint {name}(uint x, INOUT(Outer) s) {{\nuint y = x * 40503u >> 3, z = Trace;")
    print("uint t[2][3] = {{1, x, 3}, {y, 5, 6}};")
    for _ in range(3):
        print(statement(3 if callees else 1, ["return x + z;", "return y;"], callees))
    print("return x ^ y ^ z ^ t[x & 1][y % 3];\n}")
print("uint run(uint I) {\nuint r = I * 2654435761u;")
print("Outer s = {{I, 2, r}, {{1, {2, r >> 7, 4}}, {r >> 11, {6, 7, I}}}, (I & 1) != 0};")
for name in names:
    print(f"r = r * 7u + {name}(r >> 9, s);")
print("return r + Trace + s.b[r % 3] + s.in2[I & 1].a + s.in2[r & 1].v[I % 3] + Kept[I & 3];\n}")
print(EPILOGUE)
