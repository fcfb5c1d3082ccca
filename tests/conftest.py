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
