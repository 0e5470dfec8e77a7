import shutil

import pytest

from rajas_automa.storage import Storage
from storage.saves import FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4


@pytest.fixture
def storage(tmp_path):
    return Storage(str(tmp_path))


@pytest.fixture
def released(tmp_path):
    """The saves of a Pico that ran 1.0.0."""
    return shutil.copytree(FORMAT_1, tmp_path / "saves")


@pytest.fixture(params=[FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4], ids=lambda path: path.parent.name)
def sample(request):
    return request.param


@pytest.fixture
def saves(sample, tmp_path):
    return shutil.copytree(sample, tmp_path / "saves")
