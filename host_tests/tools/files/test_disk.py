"""Files that are there but cannot be reached, files that keep their mode, and leftovers."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa_tools.cli import main
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import deck_csv
from rajas_automa_tools.files.own_saves import own_saves
from support import SAMPLES, command, contents, refusal
from syncing import PlayedSaves

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")

FILES = (
    *("settings.toml", "deck.csv", "published-deck.csv", "history.csv", "game.json"),
    *(".synced/01.json", ".synced/01.dat", ".synced/history.written"),
)
# What takes the file's place, and the cause that is then named.
STAND_INS = {
    "iCloud": (lambda path: path.with_name(f".{path.name}.icloud").touch(), "only in the cloud"),
    "capitals": (lambda path: path.with_name(f".{path.name.upper()}.icloud").touch(), "cloud"),
    "Nextcloud": (lambda path: path.with_name(f"{path.name}.nextcloud").touch(), "cloud"),
    "dead link": (lambda path: path.symlink_to("gone"), "a link to gone, which is not there"),
    "loop": (lambda path: path.symlink_to(path.name), "leads back to itself"),
    "folder": (Path.mkdir, "is not a file"),
    "pipe": (lambda path: os.mkfifo(path), "is not a file"),
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "folder"


@pytest.fixture
def pico(tmp_path, folder):
    """It has been synced with every kind of file, and has news for most of them."""
    pico = PlayedSaves(tmp_path / "saves")
    pico.finish()
    folder.mkdir()
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    pico.sync(folder)
    pico.set(level="hard")
    pico.finish()
    return pico


def snapshot(top):
    return {path: os.path.isfile(path) and path.read_bytes() for path in top.rglob("*")}


@pytest.mark.parametrize("stand_in", STAND_INS)
@pytest.mark.parametrize("name", FILES)
def test_a_file_that_cannot_be_reached_is_named_and_nothing_changes(
    pico, folder, tmp_path, name, stand_in
):
    make, cause = STAND_INS[stand_in]
    (folder / name).unlink()
    make(folder / name)
    before = snapshot(tmp_path)
    with pytest.raises(UserError, match=f"{name} .*{cause}") as error:
        pico.sync(folder)
    assert len(error.value.args) == 1
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("stand_in", ["iCloud", "dead link", "loop"])
@pytest.mark.parametrize("name", ["folder", "folder/.synced"])
def test_so_is_a_folder(pico, folder, tmp_path, name, stand_in):
    make, cause = STAND_INS[stand_in]
    shutil.rmtree(tmp_path / name)
    make(tmp_path / name)
    before = snapshot(tmp_path)
    with pytest.raises(UserError, match=f"{name} .*{cause}"):
        pico.sync(folder)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", FILES)
def test_so_is_a_file_that_may_not_be_read(pico, folder, tmp_path, name, monkeypatch):
    def guarded(path, *arguments, true_open=Path.open, **options):
        if path == folder / name:  # a stand-in, since rights do not stop the root user
            raise OSError(errno.EACCES, "Permission denied")
        return true_open(path, *arguments, **options)

    before = snapshot(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        with pytest.raises(UserError, match=f"{name} cannot be read: permission denied"):
            pico.sync(folder)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("stand_in", ["iCloud", "dead link", "loop", "folder"])
@pytest.mark.parametrize("flag", ["--save", "--deck"])
def test_play_names_such_a_file_too(tmp_path, capsys, flag, stand_in):
    make, cause = STAND_INS[stand_in]
    make(tmp_path / "mine")
    before = snapshot(tmp_path)
    assert main(["play", "--json", flag, str(tmp_path / "mine")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "mine" in line and cause in line
    assert snapshot(tmp_path) == before


def test_and_such_a_file_among_its_own_saves():
    with own_saves() as saves:
        (saves / "history.dat").symlink_to("gone")
    assert "history.dat is a link to gone" in refusal(command("play", "--terminal"))


def test_a_deck_may_come_through_a_pipe():
    done = command("play", "--json", "--deck", "/dev/stdin", stdin=deck_csv(PUBLISHED_DECK))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_file_that_is_rewritten_keeps_its_mode_and_its_link(pico, folder, mode, is_linked):
    paths = [folder / name for name in ("settings.toml", "history.csv", "game.json")]
    for path in paths:
        path.chmod(mode)
        if is_linked:
            path.symlink_to(path.rename(folder.parent / path.name))
    before = [path.read_bytes() for path in paths]
    pico.sync(folder)
    command("play", "--json", "--save", paths[-1], stdin="undo")
    for path, old in zip(paths, before, strict=True):
        assert path.read_bytes() != old
        assert (path.stat().st_mode & 0o777, path.is_symlink()) == (mode, is_linked)


def test_a_power_cut_right_after_a_rename_empties_no_file(tmp_path, monkeypatch):
    on_disk = {}  # how many bytes of each file a power cut would leave

    def flush(descriptor):
        status = os.fstat(descriptor)
        on_disk[status.st_ino] = status.st_size

    def rename_and_lose_the_rest(source, target, replace=os.replace):
        os.truncate(source, on_disk.pop(os.stat(source).st_ino, 0))
        replace(source, target)

    def synced(home):
        shutil.copytree(SAMPLES / "format-3/sync", home)
        backup = shutil.copy(SAMPLES / "backup-1.json", home)
        assert main(["sync", str(home), "--backup", backup, "--prefer", "folder"]) == 0
        return contents(home)

    monkeypatch.setattr(os, "urandom", bytes)  # so that both deliveries get the same mark
    whole = synced(tmp_path / "whole")
    monkeypatch.setattr(os, "fsync", flush)
    monkeypatch.setattr(os, "replace", rename_and_lose_the_rest)
    assert synced(tmp_path / "cut") == whole


@pytest.mark.parametrize("write", range(1, 11))
def test_the_next_sync_clears_what_a_killed_one_left(tmp_path, folder, write):
    with own_saves() as saves:
        shutil.copytree(SAMPLES / "format-1/saves", saves, dirs_exist_ok=True)
        (saves / "sync-id.txt").write_text("01")
    mine = {folder / name for name in ("notes.1.tmp", "history.csv.tmp", "~deck.csv.2.tmp")}
    folder.mkdir()
    (folder / "settings.toml").symlink_to(tmp_path / "linked.toml")
    for path in (*mine, tmp_path / "linked.toml"):
        path.touch()
    killed = f"""
import os, sys
from rajas_automa_tools.cli import main
writes, replace = iter(range({write - 1})), os.replace
os.replace = lambda *names: os._exit(9) if next(writes, None) is None else replace(*names)
main(sys.argv[1:])
"""
    arguments = ["sync", str(folder), "--this-computer"]
    assert subprocess.run([sys.executable, "-c", killed, *arguments]).returncode == 9
    assert set(tmp_path.rglob("*.tmp")) - mine
    assert main(arguments) == 0
    assert set(tmp_path.rglob("*.tmp")) == mine


def test_an_emptied_history_in_the_folders_memory_is_filled_again(tmp_path):
    home = shutil.copytree(SAMPLES / "format-4", tmp_path / "home")
    pico, kept = PlayedSaves(home / "saves"), home / "sync/.synced/01.dat"
    pico.sync(home / "sync", "folder")
    whole = kept.read_bytes()
    kept.write_bytes(b"")
    pico.sync(home / "sync")
    assert kept.read_bytes() == whole


NOISE = st.binary(max_size=6) | st.sampled_from(
    [b"\xff\xfe", b"\xfe\xff", b"+/v8", b"Infinity", b"null", b"[[]]", b'"', b"\0", b"9" * 5000]
)


@settings(max_examples=300)
@given(st.sampled_from(FILES), st.floats(0, 1), NOISE, st.sampled_from([0, 1, 4, 10_000]))
def test_a_sync_with_any_file_fuzzed_ends_or_names_it(tmp_path_factory, name, where, noise, cut):
    home = shutil.copytree(SAMPLES / "format-4", tmp_path_factory.mktemp("fuzz") / "home")
    path = home / "sync" / name
    data = path.read_bytes()
    at = int(where * len(data))
    path.write_bytes(data[:at] + noise + data[at + cut :])
    try:
        PlayedSaves(home / "saves").sync(home / "sync", "folder")
    except UserError as error:
        assert name in error.args[0]
