"""expect.py SOURCE COMMAND...: runs the command, and compares its reports with the marks in SOURCE.

A line that ends in `// <- TEXT` must get one report that has TEXT in it; `;;` parts several. No
other line, in any file, may get one.
"""
import os
import re
import subprocess
import sys

source, *command = sys.argv[1:]
with open(source, encoding="utf-8") as lines:
    wanted = [(number, text.strip()) for number, line in enumerate(lines, 1)
              for text in line.partition("// <- ")[2].split(";;") if text.strip()]
ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
faults = [f"exit status {ran.returncode}"] if ran.returncode else []
for file, line, message in re.findall(r"^(.*):(\d+):\d+: runtime error: (.*)", ran.stdout, re.M):
    mark = next((m for m in wanted if m[0] == int(line) and m[1] in message), None)
    if mark and os.path.basename(file) == os.path.basename(source):
        wanted.remove(mark)
    else:
        faults.append(f"unexpected at {file}:{line}: {message}")
faults += [f"missing at line {number}: {text}" for number, text in wanted]
print(ran.stdout, end="")
sys.exit("\n".join(faults) or None)
