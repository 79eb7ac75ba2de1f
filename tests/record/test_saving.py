"""``write`` and ``append`` never lose a game, and keep a file's owner and mode."""

import contextlib
import ctypes
import errno
import gzip
import itertools
import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from doudizhu import RecordError, record
from doudizhu.record import _locking, _saving

from ..games import moments
from ..support import output_of, posix_only, refused, run_python
from .test_reading import GAME, INDENTED, LINE

NOBODY = 65534
DACL = 4  # Windows' number for a file's access list
SAVERS = {
    "write": lambda path: record.write(path, [GAME]),
    "append": lambda path: record.append(path, GAME),
}
write_and_append = pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
is_root = os.name == "posix" and os.geteuid() == 0


@pytest.fixture
def path(tmp_path):
    return tmp_path / "牌 谱.jsonl"


def access_list(path):
    """Return who may use a file on Windows, as text."""
    system, found = ctypes.windll.advapi32, ctypes.create_string_buffer(9999)
    size, text = ctypes.byref(ctypes.c_ulong()), ctypes.c_wchar_p()
    assert system.GetFileSecurityW(str(path), DACL, found, len(found), size)
    as_text = system.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert as_text(found, 1, DACL, ctypes.byref(text), None)
    return text.value


def restrict_access(path):
    """Give a file on Windows an access list that differs from its folder's."""
    system, made = ctypes.windll.advapi32, ctypes.c_void_p()
    from_text = system.ConvertStringSecurityDescriptorToSecurityDescriptorW
    assert from_text("D:P(A;;FA;;;BA)(A;;FA;;;AU)", 1, ctypes.byref(made), None)
    assert system.SetFileSecurityW(str(path), DACL, made)


@contextlib.contextmanager
def as_a_user():
    """Give up root's rights, if we have them."""
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.fixture
def shared_path():
    """A file in a folder that every user may change."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder, "games.jsonl")


@write_and_append
def test_a_read_only_file_is_refused_even_to_root(path, save):
    path.write_text("precious")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only") as caught:
        save(path)
    assert (caught.value.filename, path.read_text()) == (str(path), "precious")
    assert list(path.parent.iterdir()) == [path]


@write_and_append
def test_a_file_in_wasi_is_not_taken_for_read_only(path, save, monkeypatch):
    def without_permissions(file, **options):  # as WASI reports every file
        mode, *rest = os.stat(file, **options)  # noqa: PTH116
        return os.stat_result([stat.S_IFMT(mode), *rest])

    path.touch()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "wasi")
        patch.setattr(Path, "stat", without_permissions)
        save(path)
    assert list(record.read(path)) == [GAME]


@posix_only
@write_and_append
def test_a_file_that_only_others_may_write_is_refused(shared_path, save):
    shared_path.write_text("precious")
    shared_path.chmod(0o644 if is_root else 0o464)
    with as_a_user(), pytest.raises(PermissionError):
        save(shared_path)
    assert shared_path.read_text() == "precious"


@posix_only
@write_and_append
@pytest.mark.parametrize("writer", [contextlib.nullcontext, as_a_user])
def test_a_file_keeps_its_owner_whoever_writes(shared_path, save, writer):
    shared_path.write_text("\n" * 5000)
    shared_path.chmod(0o666)
    owner = (1234, 4321) if is_root else (os.geteuid(), os.getegid())
    os.chown(shared_path, *owner)
    with writer():
        save(shared_path)
    status = shared_path.stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (
        *owner,
        0o666,
    )
    assert list(record.read(shared_path)) == [GAME]
    assert list(shared_path.parent.iterdir()) == [shared_path]


@pytest.fixture
def in_place(monkeypatch):
    """Make ``write`` overwrite in place, as it does on Windows."""
    monkeypatch.setattr(_saving, "_renamed", lambda *_: False)


def test_ctrl_c_does_not_leave_a_file_half_overwritten(path, monkeypatch, in_place):
    def interrupted(source, target):
        monkeypatch.setattr(shutil, "copyfileobj", copy)
        target.write(source.read(500))
        raise KeyboardInterrupt

    record.write(path, [GAME] * 3)
    copy = shutil.copyfileobj
    monkeypatch.setattr(shutil, "copyfileobj", interrupted)
    with pytest.raises(KeyboardInterrupt):
        record.write(path, [GAME.start] * 3)
    assert list(record.read(path)) == [GAME.start] * 3
    assert list(path.parent.iterdir()) == [path]


def test_write_works_while_others_have_the_file_open(path):
    record.write(path, [GAME] * 50)
    with path.open("rb"), contextlib.closing(record.read(path)) as games:
        record.write(path, itertools.islice(games, 2))
        assert list(record.read(path)) == [GAME] * 2


@pytest.mark.parametrize(
    "kept",
    [
        range(1, 100),
        range(20),
        [*range(70), 999, *range(70, 100)],  # only the part that is still to come moves
        [*range(1, 70), 999, *range(70, 100)],  # the ending stays where it was
    ],
    ids=range(4),
)
def test_a_reader_never_skips_games_of_a_file_that_is_overwritten(path, in_place, kept):
    def numbered(numbers):  # equally long lines, and more than a buffer holds
        return [(GAME, {"n": f"{n:03}" * 1000}) for n in numbers]

    record.write(path, numbered(range(100)))
    games = record.entries(path)
    seen = [next(games)]
    record.write(path, numbered(kept))
    with pytest.raises(OSError, match="overwritten") as caught:
        seen.extend(games)
    assert (seen, caught.value.filename) == (numbered(range(len(seen))), str(path))


@pytest.mark.windows
def test_the_file_and_its_temporary_copy_keep_the_access_list(path):
    def games():
        (temporary,) = set(path.parent.iterdir()) - {path}
        during.append(access_list(temporary))
        yield GAME

    path.touch()
    usual, during = access_list(path), []
    restrict_access(path)
    restricted = access_list(path)
    record.write(path, games())
    assert [*during, access_list(path)] == [restricted] * 2 != [usual] * 2


def test_if_writing_in_place_fails_the_error_says_where_the_games_are(
    path, monkeypatch, in_place
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "full")

    path.touch()
    monkeypatch.setattr(shutil, "copyfileobj", fail)
    with pytest.raises(OSError, match="full") as caught:
        record.write(path, [GAME])
    temporary = caught.value.__notes__[0].partition(" is in ")[2]
    assert (caught.value.filename, list(record.read(temporary))) == (str(path), [GAME])


@posix_only
@pytest.mark.parametrize("mode", ["w", "a"])
def test_a_stream_is_written_to_and_the_file_behind_it_is_kept(path, mode):
    code = f"""
from doudizhu import record
game = record.loads({LINE!r})
print("before")
record.write("/dev/stdout", [game])
record.append("/dev/fd/1", game)
print("after")
"""
    with path.open(mode) as file:
        print("earlier", file=file, flush=True)
        result = run_python("-c", code, stdout=file, stderr=subprocess.PIPE)
    assert result.stderr == ""
    assert path.read_text().splitlines() == ["earlier", "before", LINE, LINE, "after"]


@posix_only
@write_and_append
@pytest.mark.parametrize("mode", ["r+", "a"])
def test_a_file_behind_a_descriptor_is_added_to_at_its_end(path, save, mode):
    path.write_text(f"{LINE}\n{LINE[:9]}")
    with path.open(mode) as file:
        save(f"/dev/fd/{file.fileno()}")
    assert path.read_text().splitlines() == [LINE, LINE[:9], LINE]


@posix_only
@write_and_append
def test_an_open_pipe_is_written_to_and_a_named_pipe_is_refused(path, save):
    reader, writer = os.pipe()
    with os.fdopen(reader) as incoming, os.fdopen(writer, "w"):
        save(f"/dev/fd/{writer}")
        assert incoming.readline() == LINE + "\n"
    os.mkfifo(path)
    with pytest.raises(OSError, match="not a regular file"):
        save(path)


@pytest.mark.parametrize(
    "use", [*SAVERS.values(), lambda path: list(record.read(path))]
)
@pytest.mark.parametrize(
    "name", ["./missing/games", "./folder", "./file/games", "x" * 300]
)
def test_an_error_names_the_file_as_the_user_did(tmp_path, monkeypatch, use, name):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("file").touch()
    with pytest.raises(OSError, match=r"games|folder|xxx") as caught:
        use(name)
    assert (caught.value.filename, caught.value.filename2) == (name, None)


def test_an_error_from_the_games_is_not_blamed_on_the_file(path):
    with pytest.raises(FileNotFoundError) as caught:
        record.write(path, record.read("no-such-source"))
    assert caught.value.filename == "no-such-source"


@posix_only
def test_a_full_disk_leaves_the_file_as_it_was_and_names_it(path):
    path.write_text(LINE + "\n")
    code = f"""
import resource, signal
from doudizhu import record
game, path = record.loads({LINE!r}), {str(path)!r}
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, ({len(LINE) + 100},) * 2)
for save in (lambda: record.append(path, game), lambda: record.write(path, [game] * 2)):
    try:
        save()
    except OSError as error:
        print(error.filename == path)
"""
    assert output_of(code).split() == ["True", "True"]
    assert [file.read_text() for file in path.parent.iterdir()] == [LINE + "\n"]


def test_append_makes_the_file_and_adds_a_line_each_time(path):
    record.append(path, GAME)
    record.append(str(path), GAME.previous, meta={"n": 2})
    assert list(record.entries(path)) == [(GAME, None), (GAME.previous, {"n": 2})]
    assert path.read_bytes().startswith(f"{LINE}\n{{".encode())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_append_uses_the_files_encoding(path, encoding, ending):
    path.write_bytes((LINE + ending).encode(encoding))
    record.append(path, GAME)
    assert path.read_bytes().decode(encoding).splitlines() == [LINE, LINE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "fragment", ["{", LINE[:5], LINE[:-1], INDENTED[:200], "\0" * 9], ids=len
)
def test_appending_after_a_partly_written_record_loses_nothing_more(
    path, fragment, encoding
):
    before = f"{LINE}\n{fragment}x".encode(encoding)[:-1]  # perhaps within a character
    path.write_bytes(before)
    record.append(path, GAME.previous)
    assert path.read_bytes().startswith(before)
    errors = []
    assert list(record.read(path, on_error=errors.append)) == [GAME, GAME.previous]
    assert len(errors) == 1
    with refused(RecordError, "bad_record"):
        list(record.read(path))


def test_append_reads_only_the_ends_of_the_file(path):
    with path.open("wb") as file:
        file.truncate(2**40 if sys.platform == "linux" else 2**20)  # too much to read
    size = path.stat().st_size
    record.append(path, GAME)
    with path.open("rb") as file:
        file.seek(size)
        assert file.read() == f"\n{LINE}\n".encode()
    path.unlink()


def test_append_leaves_a_compressed_file_alone(path):
    packed = gzip.compress(LINE.encode())
    path.write_bytes(packed)
    with refused(RecordError, "bad_record", "does not start with a record"):
        record.append(path, GAME)
    assert path.read_bytes() == packed


@pytest.mark.slow
def test_threads_and_processes_can_append_at_once(path):
    code = f"""
import sys
from doudizhu import record
game = record.loads({LINE!r}).start
print(flush=True)
sys.stdin.read()
for n in range(25):
    meta = {{"id": [sys.argv[1], n], "pad": "x" * 70000}}
    record.append({str(path)!r}, game, meta=meta)
"""
    path.write_text(LINE[:9])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        others = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-c", code, who], **pipes)
            )
            for who in "ab"
        ]
        for process in others:
            process.stdout.readline()
        for process in others:
            process.stdin.close()
        metas = [{"id": ["c", n]} for n in range(25)]
        list(pool.map(lambda meta: record.append(path, GAME, meta=meta), metas))
    ids = [meta["id"] for _, meta in record.entries(path, on_error=id)]
    assert sorted(ids) == [[who, n] for who in "abc" for n in range(25)]
    assert len(path.read_bytes().splitlines()) == 1 + 75


def test_append_waits_for_a_writer_that_holds_the_lock(path):
    with path.open("ab", buffering=0) as other, ThreadPoolExecutor(1) as pool:
        _locking._set_lock(other, True)
        other.write(LINE[:50].encode())
        appended = pool.submit(record.append, path, GAME)
        with contextlib.suppress(TimeoutError):
            appended.result(timeout=0.05)
        other.write(f"{LINE[50:]}\n".encode())
        _locking._set_lock(other, False)
    assert list(record.read(path)) == [GAME, GAME]


def test_read_waits_for_a_line_that_is_being_appended(path):
    with path.open("ab", buffering=0) as other, ThreadPoolExecutor(1) as pool:
        _locking._set_lock(other, True)
        other.write(LINE[:50].encode())
        games = pool.submit(lambda: list(record.read(path)))
        with contextlib.suppress(TimeoutError):
            games.result(timeout=0.05)
        other.write(f"{LINE[50:]}\n".encode())
        _locking._set_lock(other, False)
    assert games.result() == [GAME]


def test_append_does_not_wait_for_ever(path, monkeypatch):
    monkeypatch.setattr(_locking, "TIMEOUT", 0.01)
    with path.open("ab") as other:
        _locking._set_lock(other, True)
        record.append(path, GAME)
    assert list(record.read(path)) == [GAME]


def test_append_works_where_there_are_no_locks(path, monkeypatch):
    def refuse(file, on):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(_locking, "_set_lock", refuse)
    record.append(path, GAME)
    assert list(record.read(path)) == [GAME]


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    path = tmp_path / "games.jsonl"
    record.write(path, [GAME, GAME.previous])
    record.write(path, (game.previous for game in record.read(path)))
    assert list(record.read(path)) == moments(GAME)[-2:-4:-1]


def test_a_failure_half_way_loses_nothing(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("precious")
    with pytest.raises(TypeError, match="must be a Game"):
        record.write(path, [GAME] * 50 + [GAME.view(0)])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"games\.jsonl"):
        record.write(tmp_path / "missing" / "games.jsonl", [GAME])
    with pytest.raises(OSError, match="not a regular file"):
        record.write(tmp_path, [GAME])


@posix_only
def test_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "games.jsonl", tmp_path / "link"
    path.touch(mode=0o600)
    link.symlink_to(path)
    record.write(link, [GAME])
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (LINE + "\n", 0o600)


def database(path):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA page_size = 512")
        connection.execute("CREATE TABLE games (record TEXT)")
        connection.execute("INSERT INTO games VALUES (?)", [record.dumps(GAME.start)])


@pytest.mark.parametrize(
    "content",
    [
        database,
        "[]",
        f"[{LINE}]",
        f"[\n{LINE},\n{LINE}\n]",
        f'{{"games": [\n{LINE}\n]}}',
        '{"name": "mine"}\n{"name": "yours"}\n',
        '{\n  "rules": {"semi": 2}\n}',
        json.dumps(GAME.view(0).to_dict()),
        "name,points\n",
    ],
    ids=range(9),
)
def test_append_leaves_a_file_of_anything_else_alone(path, content):
    content(path) if callable(content) else path.write_text(content)
    before = path.read_bytes()
    with refused(RecordError, "bad_record", "does not start with a record"):
        record.append(path, GAME)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    ["\n\n", INDENTED, INDENTED[:99], LINE[:4] + "\0" * 9, f"x{LINE}\n{LINE}\n"],
    ids=range(5),
)
def test_append_takes_records_in_any_layout_or_state(path, content):
    path.write_text(content)
    record.append(path, GAME.start)
    assert list(record.read(path, on_error=id))[-1] == GAME.start


def test_an_exhausted_iterator_does_not_empty_the_file(path):
    record.write(path, [GAME])
    record.write(path, games := record.read(path))
    with pytest.raises(ValueError, match="used up"):
        record.write(path, games)
    assert list(record.read(path)) == [GAME]


def test_read_ignores_records_appended_while_it_runs(path):
    record.write(path, [GAME.start] * 100)
    for game in itertools.islice(record.read(path), 150):
        record.append(path, game)
    assert len(path.read_bytes().splitlines()) == 200


@pytest.mark.parametrize("before", [None, [], [GAME]], ids=range(3))
def test_write_raises_and_keeps_a_game_that_was_appended_meanwhile(path, before):
    def games():
        yield GAME.previous
        record.append(path, GAME.start)

    if before is not None:
        record.write(path, before)
    with pytest.raises(OSError, match="another writer") as caught:
        record.write(path, games())
    assert list(record.read(path)) == [*(before or []), GAME.start]
    assert (caught.value.filename, list(path.parent.iterdir())) == (str(path), [path])


def test_an_append_that_waited_for_write_goes_into_the_new_file(path, monkeypatch):
    def start_an_append(status, version=_saving._version):  # `write` has the lock here
        if not appends:
            appends.append(pool.submit(record.append, path, GAME.start))
            with contextlib.suppress(TimeoutError):
                appends[0].result(timeout=0.2)
        return version(status)

    record.append(path, GAME.previous)
    monkeypatch.setattr(_saving, "_version", start_an_append)
    with ThreadPoolExecutor(1) as pool:
        appends = []
        record.write(path, [GAME])
    assert list(record.read(path)) == [GAME, GAME.start]


@pytest.mark.slow
def test_no_game_is_lost_while_a_file_is_rewritten_again_and_again(path):
    def rewrite():
        while not done.is_set():
            with contextlib.suppress(OSError):
                record.write(path, record.read(path))

    done = threading.Event()
    with ThreadPoolExecutor(2) as pool:
        rewriters = [pool.submit(rewrite) for _ in range(2)]
        try:
            for n in range(100):
                record.append(path, GAME.start, meta={"n": n})
                done.wait(n % 10 / 500)
        finally:
            done.set()
    assert [rewriter.result() for rewriter in rewriters] == [None, None]
    assert [game.meta["n"] for game in record.read(path)] == [*range(100)]


@posix_only
def test_write_works_without_write_permission_on_the_folder(shared_path):
    record.write(shared_path, [GAME] * 3)
    shared_path.chmod(0o666)
    shared_path.parent.chmod(0o555)
    with as_a_user():
        record.write(shared_path, (game.start for game in record.read(shared_path)))
    shared_path.parent.chmod(0o777)
    assert list(record.read(shared_path)) == [GAME.start] * 3


def test_write_overwrites_in_place_if_renaming_fails(path, monkeypatch):
    def as_for_a_bind_mount(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    record.write(path, [GAME] * 3)
    monkeypatch.setattr(Path, "replace", as_for_a_bind_mount)
    record.write(path, [GAME.start])
    assert (list(record.read(path)), list(path.parent.iterdir())) == (
        [GAME.start],
        [path],
    )


@posix_only
@write_and_append
def test_a_new_file_and_its_folder_are_both_synced(path, save, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    save(path)
    assert {path.stat().st_ino, path.parent.stat().st_ino} <= {*synced}
