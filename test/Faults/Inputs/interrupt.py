"""interrupt.py PIPE SIGNAL group|driver COMMAND...

Sends the signal once COMMAND has opened the named pipe, and waits until all of
its processes are gone. Fails unless the signal is what ended it.
"""
import os
import signal
import subprocess
import sys

pipe, name, whom, *command = sys.argv[1:]
number = signal.Signals[name]
signal.alarm(120)
# A shell's background jobs inherit SIGINT as ignored.
signal.signal(signal.SIGINT, signal.SIG_DFL)
driver = subprocess.Popen(command, start_new_session=True, stdout=subprocess.PIPE)
with open(pipe, "w"):
    (os.killpg if whom == "group" else os.kill)(driver.pid, number)
    # Its children share the standard output, which ends with the last of them.
    driver.communicate()
if driver.returncode != -number:
    sys.exit(f"ended with {driver.returncode}")
