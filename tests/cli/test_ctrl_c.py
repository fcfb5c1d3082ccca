"""Ctrl-C ends `refute` and `init` with one word, and leaves no file behind."""

import os
import signal
import subprocess
import sys
import time

import pytest

WAITS = """
import ctypes, pathlib, time
from boostbounds import bound

def wait():
    pathlib.Path("waiting").touch()
    time.sleep(60)

@bound
def waits(evidence, delta):
    {}
"""


def interrupted(folder, arguments, is_ready):
    (scratch := folder / "tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", "from boostbounds.cli import main; main()", *arguments],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            while not is_ready():
                assert process.poll() is None, process.communicate()[1]
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert "Traceback" not in said
    assert (process.returncode, said.splitlines()[-1]) == (130, "Interrupted.")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("call", ["wait()", "ctypes.CFUNCTYPE(None)(wait)()"])
def test_in_refute(tmp_path, call):
    """A callback from compiled code, as numba's compiler makes, would swallow an exception."""
    (tmp_path / "mine.py").write_text(WAITS.format(call))
    interrupted(tmp_path, ["refute", "mine.py"], (tmp_path / "waiting").exists)


def test_in_init(server, tmp_path):
    server.fault, server.delay = "silent", 60
    interrupted(
        tmp_path, ["init", "--suite", "99", "--server", server.url], lambda: server.requests
    )
    assert not (tmp_path / "config.yaml").exists()
