"""Puts each float quotient and root in a disassembly a few units off, as Vulkan allows."""
import re
import sys

text = sys.stdin.read()
text = text.replace("OpTypeFloat 32\n", f"OpTypeFloat 32\n%off = OpConstant %float {sys.argv[1]}\n")
text, count = re.subn(
    r"%(\w+) = (OpFDiv %float .*|OpExtInst %float %\w+ Sqrt .*)",
    r"%exact\1 = \2\n%\1 = OpFMul %float %exact\1 %off",
    text,
)
assert count
print(text)
