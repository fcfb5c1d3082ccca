import pytest
from project import unpacked_wheel


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return unpacked_wheel(tmp_path_factory.mktemp("wheel"))
