import shutil

import pytest

from rajas_automa.storage import Storage, history
from storage.saves import FORMAT_1, FORMAT_2


@pytest.fixture(autouse=True)
def as_a_pico(monkeypatch):
    """The harder case, in which only the end of the history is read."""
    monkeypatch.setattr(history, "HOLDS_EVERY_GAME", False)


@pytest.fixture
def as_a_computer(monkeypatch):
    monkeypatch.setattr(history, "HOLDS_EVERY_GAME", True)


@pytest.fixture
def storage(tmp_path):
    return Storage(str(tmp_path))


@pytest.fixture
def released(tmp_path):
    """The saves of a Pico that ran 1.0.0."""
    return shutil.copytree(FORMAT_1, tmp_path / "saves")


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
def sample(request):
    return request.param


@pytest.fixture
def saves(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "saves")
