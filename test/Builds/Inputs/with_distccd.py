"""Runs a command with a distccd on 127.0.0.1 as its only compile server.

Then prints how many files the server compiled.
"""
import contextlib
import os
import pathlib
import shutil
import socket
import subprocess
import sys
import tempfile
import time

HOST = "127.0.0.1"
NAMES = ["clang-f16", "clang-f16++"]
PORTS_TRIED = 3
POLLS = 300


def install(root):
    """Copies the compiler, since root's distccd runs as a user who may not see the build."""
    root.chmod(0o755)
    shutil.copy(shutil.which(NAMES[0]), root)
    (root / NAMES[1]).symlink_to(NAMES[0])
    (root / "commands").write_text("".join(f"{root / name}\n" for name in NAMES))


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def has_started(server, log):
    for _ in range(POLLS):
        if server.poll() is not None:
            return False
        if "listening on" in log.read_text():
            return True
        time.sleep(0.1)
    return False


@contextlib.contextmanager
def distccd(root, log):
    """Yields the server's port. Another program may take a free port first."""
    for _ in range(PORTS_TRIED):
        port = free_port()
        with log.open("w") as output:
            server = subprocess.Popen(
                ["distccd", "--daemon", "--no-detach", "--log-stderr", "--log-level=info",
                 "--jobs=1", f"--listen={HOST}", f"--allow={HOST}", f"--port={port}"],
                env=dict(os.environ, DISTCC_CMDLIST=str(root / "commands"),
                         TMPDIR=str(root.parent)),
                stdout=output, stderr=output)
        try:
            if has_started(server, log):
                yield port
                return
        finally:
            server.terminate()
            server.wait()
    sys.exit("distccd did not start:\n" + log.read_text())


def main():
    # lit's own temporary folder is closed to that user.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        root = pathlib.Path(folder)
        install(root)
        log = root / "log"
        with distccd(root, log) as port:
            status = subprocess.call(sys.argv[1:], env=dict(
                os.environ, DISTCC_HOSTS=f"{HOST}:{port}", DISTCC_DIR=folder,
                DISTCC_FALLBACK="0", DISTCC_SKIP_LOCAL_RETRY="1"))
            # The server logs a job after its client has gone.
            for _ in range(POLLS):
                text = log.read_text()
                if text.count("connection from") == text.count("dcc_job_summary"):
                    break
                time.sleep(0.1)
        print(text, file=sys.stderr)
        print(f"distccd compiled {text.count('COMPILE_OK')} files")
        return status


sys.exit(main())
