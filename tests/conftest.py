import threading

import pytest
from openml_server import OpenMLServer


@pytest.fixture
def server():
    with OpenMLServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
