"""run.py BUILD [LIT-ARGS]: runs the suites of a finished build, and counts the results."""
import collections
import json
import pathlib
import subprocess
import sys

suite = pathlib.Path(sys.argv[1], "test")
results = suite / "results.json"
results.unlink(missing_ok=True)
lit = [sys.executable, suite / "lit", "-sv", "--show-unsupported", "--show-skipped"]
status = subprocess.call([*lit, "-o", results, *sys.argv[2:], suite])
if results.exists():
    codes = collections.Counter(test["code"] for test in json.loads(results.read_text())["tests"])
    del codes["EXCLUDED"]
    passed, skipped = codes["PASS"], codes["UNSUPPORTED"] + codes["SKIPPED"]
    print(f"{passed} passed, {codes.total() - passed - skipped} failed, {skipped} skipped")
sys.exit(status)
