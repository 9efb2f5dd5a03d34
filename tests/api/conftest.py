import pytest


@pytest.fixture(autouse=True)
def _apart(folder):
    """Every test here has a folder of its own."""
