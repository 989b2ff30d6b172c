"""run_page.py EXAMPLES SCRATCH PAGE...: runs the ```console blocks of each page.

A page's `$ ` lines run in order in one copy of the examples. Each other line must appear in the
output of the command before it. A command may fail only if those lines show an error. The page's
links must lead somewhere, too.
"""
import pathlib
import re
import shutil
import subprocess
import sys

examples, scratch, *pages = map(pathlib.Path, sys.argv[1:])
problems, commands = [], 0
for page in pages:
    text = page.read_text()
    for link in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", re.sub(r"(?s)`+.*?`+", "", text)):
        if not (page.parent / link).exists():
            problems.append(f"{page}: no file {link}")

    folder = scratch / page.stem
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(examples, folder)
    (folder / ".clang-tidy").write_text("{}")  # Or the project's own would apply.
    variables = ""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", text):
        for step in re.split(r"(?m)^\$ ", block.replace("\\\n", ""))[1:]:
            command, *shown = step.splitlines()
            commands += 1
            if re.match(r"\w+=", command):
                variables += command + "\n"
            run = subprocess.run(["bash", "-c", variables + command], cwd=folder, text=True,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            missing = [line for line in shown if line.strip() not in run.stdout]
            if missing or run.returncode and not any("error" in line for line in shown):
                problems.append(f"{page}: {command}\nstatus {run.returncode}, lacks {missing}, in"
                                f"\n{run.stdout}")
sys.exit("\n".join(problems) or (None if commands else "no page has a command"))
