"""Prints the job for widen.hlsl, or for narrow.hlsl under a rule of rounding."""
import struct
import sys

LARGEST, INFINITY, SIGN = 0x7BFF, 0x7C00, 0x8000


def widen(half):
    return struct.unpack("<I", struct.pack("<f", *struct.unpack("<e", struct.pack("<H", half))))[0]


def narrowings(nearest):
    """Pairs of a float's bits and its half's. Floats are in the order of their bits."""
    yield from [(1, 0), (0x007FFFFF, 0), (0x7F800000, INFINITY)]
    yield 0x7F7FFFFF, INFINITY if nearest else LARGEST
    for half in range(LARGEST + 1):
        low = widen(half)
        high = widen(half + 1) if half < LARGEST else 0x47800000
        middle = (low + high) // 2 if half else high - (1 << 23)
        yield from [(low, half), (low + 1, half), (middle - 1, half)]
        yield middle, half + (nearest and half % 2)
        yield middle + 1, half + nearest
        yield high - 1, half + nearest


def main(mode):
    if mode == "widen":
        print("DISPATCH: 256\nBIND: u0 buffer f32 size=65536")
        print("EXPECT: u0 =", *(
            "nan" if half % SIGN > INFINITY else hex(widen(half)) for half in range(1 << 16)))
        return
    pairs = list(narrowings(mode == "nearest"))
    pairs += [(bits | SIGN << 16, half | SIGN) for bits, half in pairs]
    groups = len(pairs) // 256 + 1
    print(f"DISPATCH: {groups}\nBIND: u1 buffer u32 size={groups * 256}")
    print(f"BIND: t0 buffer u32 size={groups * 256} =", *(bits for bits, _ in pairs))
    print("EXPECT: u1 =", *(half for _, half in pairs))


main(sys.argv[1])
