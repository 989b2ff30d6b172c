"""Runs clang-f16-dxc or dxc, and prints what host code sees in one form for both.

  describe.py COMPILER ARGUMENT...

  DXIL     Name: t3 space0 x1            SPIR-V   Name: set0 binding3 [Format]
           member: at 16                          Struct.member: at 16
"""
import re
import subprocess
import sys

OURS = {
    "resource": r"^; (\S+) +[A-Z]\w+ +([btus]\d+|none) +(\d+) +(\w+)$",
    "member": r"^; +([\w:]+) +offset +(\d+),",
}
THEIRS = {
    "resource": r"^; (\S+) .* (?:CB|[TUS])\d+ *c?([btus]\d+)(?:,space(\d+))? *(\d+|unbounded)$",
    "member": r"([\w:]+)(?:\[\d+\])*; *; Offset: *(\d+)$",
}
UNBOUND = "4294967295"


def describe_dxil(text):
    forms = OURS if text.startswith("; Profile") else THEIRS
    for name, register, space, count in re.findall(forms["resource"], text, re.M):
        if register == "none" or UNBOUND in register:
            yield f"{name}: unbound"
        else:
            yield f"{name}: {register} space{space or 0} x{count}"
    for name, offset in re.findall(forms["member"], text, re.M):
        yield f"{name}: at {offset}"


def describe_spirv(text):
    names = dict(re.findall(r'OpName (%\w+) "(.*)"', text))
    sets = dict(re.findall(r"OpDecorate (%\w+) DescriptorSet (\d+)", text))
    defined = dict(re.findall(r"(%\w+) = (.*)", text))
    for variable, binding in re.findall(r"OpDecorate (%\w+) Binding (\d+)", text):
        pointee = defined[defined[defined[variable].split()[1]].split()[2]].split()
        image = f" {pointee[7]}" if pointee[0] == "OpTypeImage" and pointee[7] != "Unknown" else ""
        yield f"{names[variable]}: set{sets[variable]} binding{binding}{image}"
    members = dict(re.findall(r'OpMemberName (%\w+ \d+) "(.*)"', text))
    for struct, index, offset in re.findall(r"OpMemberDecorate (%\w+) (\d+) Offset (\d+)", text):
        if member := members.get(f"{struct} {index}"):
            yield f"{names[struct].removeprefix('type.')}.{member}: at {offset}"


listing = subprocess.check_output(sys.argv[1:], text=True)
print(*(describe_spirv if "-spirv" in sys.argv else describe_dxil)(listing), sep="\n")
