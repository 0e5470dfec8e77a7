import pytest

from rajas_automa.storage import files, upgrades
from rajas_automa.storage.files import DataFile, Folder, seal


@pytest.fixture
def file(tmp_path):
    return DataFile(Folder(str(tmp_path)), "any", 1)


def test_two_parts_that_meet_at_any_byte_hold_each_line_once(file, tmp_path):
    lines = ["a" * 490, "b", "c" * 1100, "d" * 1100]
    file.write(lines)
    size = (tmp_path / "any").stat().st_size
    for at in range(1, size):
        assert [*file.read(str, 0, at), *file.read(str, at, size)] == lines
    assert not file.damaged


def test_a_torn_line_belongs_to_the_part_in_which_it_begins(file, tmp_path):
    (tmp_path / "any").write_bytes((sound := seal({"format": 1}) + seal("a")) + b"torn")
    assert (list(file.read(str, 0, len(sound) - 1)), file.damaged) == (["a"], False)
    assert (list(file.read(str, 0, len(sound))), file.damaged) == (["a"], True)


@pytest.mark.parametrize("length", [1022, 1023, 1024, 1534])  # some end with a block
def test_a_long_line_needs_its_end(file, tmp_path, length):
    file.write(["m" * length])
    assert (list(file.read(len)), file.damaged) == ([length], False)
    (tmp_path / "any").write_bytes((tmp_path / "any").read_bytes()[:-1])
    assert (list(file.read(len)), file.damaged) == ([], True)


def test_only_a_line_longer_than_any_deck_is_read_in_pieces(file, monkeypatch):
    monkeypatch.setattr(upgrades, "load_in_pieces", lambda *_: "in pieces")
    file.write(["m" * 4598, "m" * 4599])
    assert list(file.read(str)) == ["m" * 4598, "in pieces"]


def test_only_a_sound_file_of_todays_format_takes_appends(tmp_path):
    file = DataFile(Folder(str(tmp_path)), "any", 2)
    assert not file.takes_appends()
    file.write([], version=1)
    assert (file.is_older(), file.takes_appends()) == (True, False)
    file.write([])
    assert file.takes_appends()
    file.damaged = True
    assert not file.takes_appends()
    file.remove()
    assert (file.is_older(), file.damaged, file.takes_appends()) == (False, False, False)


def test_the_old_content_stays_until_the_new_is_whole(tmp_path):
    def parts():
        yield bytes(20_000)  # more than any buffer
        assert (tmp_path / "any").read_bytes() == b"old"

    (tmp_path / "any").write_bytes(b"old")
    files.replace(str(tmp_path / "any"), parts())
    assert (tmp_path / "any").read_bytes() == bytes(20_000)
