import os
import threading

import pytest
from openml_server import OpenMLServer

os.environ["OMP_NUM_THREADS"] = "1"  # The tests' own workers use the cores.


@pytest.fixture
def server():
    with OpenMLServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def beside_a_study(tmp_path, monkeypatch):
    """The working folder holds the run that the manual's examples load."""
    from in_process import plan_of, write_results  # after the count of threads is set

    sonar = {"datasets": [{"name": "sonar", "openml": 40}], "learners": [{"name": "stumps"}]}
    write_results(plan_of(**sonar, noise=[0.1], seeds=1, rounds=[100]), tmp_path / "results")
    monkeypatch.chdir(tmp_path)
