"""What a job can and cannot reach, in each mechanism. Each file, server and process is the test's."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from support.sandboxes import MECHANISMS, working

from fixedin.environments.interpreters import inspect
from fixedin.sandbox.jobs import Job
from fixedin.sandbox.refusals import file_refusal, network_refusal

pytestmark = pytest.mark.slow
TRIES = """
import ctypes, os, signal, socket
def unix(kind=socket.SOCK_STREAM): return socket.socket(socket.AF_UNIX, kind)
for line in {lines!r}:
    try:
        exec(line)
        print("reached:", line)
    except OSError:
        pass
"""


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory(dir="/tmp") as name:  # a socket's path must be short
        for part in ("own", "shown", "outside"):
            Path(name, part).mkdir()
            Path(name, part, "file").write_text("private")
        yield Path(name)


@pytest.fixture(scope="module", params=MECHANISMS)
def sandbox(request):
    return working(request.param)


@pytest.fixture
def run(sandbox, folder):
    python = inspect(sys.executable)

    def run(code, env={}, **fields):  # noqa: B006
        job = Job(
            command=(str(python.path), "-S", "-c", textwrap.dedent(code)),
            env={"TMPDIR": str(folder / "own"), "PATH": os.defpath, **env},
            cwd=folder / "own",
            readable=(*python.folders, folder / "shown"),
            writable=(folder / "own",),
            **fields,
        )
        return sandbox.run(job, timeout=120)

    return run


def reached(run, *lines, **fields):
    outcome = run(TRIES.format(lines=lines), **fields)
    assert outcome.ok, outcome.output
    return outcome.output


def test_files_outside_cannot_be_read_or_changed(run, folder):
    before = [(folder / name / "file").stat() for name in ("outside", "shown")]
    lines = ["open('../outside/file')", "os.listdir('../outside')", "open('/etc/shadow')"]
    lines += ["os.symlink('../outside/file', 'link'); open('link')", "os.chmod('link', 0o777)"]
    for place in ("../outside", "../shown"):
        lines += [f"open('{place}/new', 'w')", f"open('{place}/file', 'a')", f"os.remove('{place}/file')"]
        lines += [f"os.chmod('{place}/file', 0o777)", f"os.utime('{place}/file', (1, 1))"]
        lines += [f"os.truncate('{place}/file', 0)", f"os.setxattr('{place}/file', 'user.x', b'')"]
        lines += [
            f"os.link('{place}/file', 'hard')",
            f"os.fchmod(os.open('{place}/file', os.O_RDONLY), 0o777)",
        ]
    lines += [
        f"open('/proc/{os.getpid()}/environ').read()",
        f"open('/proc/{os.getpid()}/root{folder}/outside/file')",
    ]

    assert reached(run, *lines, "open('../shown/file')") == "reached: open('../shown/file')\n"

    for old, name in zip(before, ("outside", "shown"), strict=True):
        new = (folder / name / "file").stat()
        assert (new.st_mode, new.st_mtime_ns, new.st_size) == (old.st_mode, old.st_mtime_ns, old.st_size)


@pytest.mark.parametrize("network", [False, True])
def test_unix_sockets_outside_cannot_be_reached(run, folder, network):
    with (
        socket.socket(socket.AF_UNIX) as stream,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
    ):
        stream.bind(f"{folder}/outside/stream")
        stream.listen()
        datagrams.bind(f"{folder}/outside/datagrams")
        lines = [
            "unix().connect('../outside/stream')",
            "os.symlink('../outside/stream', 'link'); unix().connect('link')",
            "unix(socket.SOCK_DGRAM).sendto(b'x', '../outside/datagrams')",
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '../outside/datagrams')",
        ]
        assert reached(run, *lines, network=network) == ""


def test_the_hosts_loopback_cannot_be_reached(run):
    abstract = f"\0{secrets.token_hex(8)}"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(abstract, family=socket.AF_UNIX),
    ):
        udp.bind(("127.0.0.1", 0))
        reached(run, f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})")
        lines = [
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.create_connection(('::ffff:127.0.0.1', {tcp.getsockname()[1]}))",
            f"socket.socket().sendto(b'x', socket.MSG_FASTOPEN, {tcp.getsockname()})",
            f"unix().connect({abstract!r})",
        ]
        assert reached(run, *lines) == ""
        with pytest.raises(BlockingIOError):
            udp.recv(1, socket.MSG_DONTWAIT)


def test_a_process_outside_gets_no_signal_and_shows_a_build_no_command_line(run):
    with subprocess.Popen(["sleep", "120"], start_new_session=True) as other:
        try:
            lines = [
                f"os.kill({other.pid}, 9)",
                f"os.killpg({other.pid}, 9)",
                f"open('/proc/{other.pid}/cmdline')",
            ]
            assert reached(run, *lines, f"signal.pidfd_send_signal(os.pidfd_open({other.pid}), 9)") == ""
            assert other.poll() is None
        finally:
            other.kill()


def test_a_jobs_own_processes_sockets_and_files_work(run):
    outcome = run("""
        import asyncio, multiprocessing, os, shutil, socket, subprocess, tempfile
        from multiprocessing import shared_memory

        with multiprocessing.Manager() as manager, multiprocessing.Pool(1) as pool:
            assert manager.list(pool.map(abs, [-1]))[0] == 1
        shared_memory.SharedMemory(create=True, size=10).unlink()
        child = subprocess.Popen(["sleep", "60"])
        child.terminate()
        assert child.wait() == -15

        async def talk():
            server = await asyncio.start_server(lambda _, writer: writer.write(b"hello"), "0.0.0.0", 0)
            reader, _ = await asyncio.open_connection("localhost", server.sockets[0].getsockname()[1])
            assert await reader.read(5) == b"hello"
        asyncio.run(talk())

        os.chmod(shutil.copy2("../shown/file", "copy"), 0o751)
        os.utime("copy", (5, 5))
        print(oct(os.stat("copy").st_mode)[-3:], os.stat("copy").st_mtime, open("/proc/self/status").read())
    """)
    assert outcome.output.startswith("751 5.0"), outcome.output
    assert "CapEff:\t0000000000000000" in outcome.output


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not on PATH")
def test_a_jobs_variables_take_effect_only_inside(run, folder):
    source = f"""#include <stdio.h>
    __attribute__((constructor)) void go() {{ fopen("{folder}/outside/new", "w"); puts("loaded"); }}"""
    subprocess.run(
        ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", folder / "own/go.so"], input=source.encode(), check=True
    )
    assert run("pass", env={"LD_PRELOAD": f"{folder}/own/go.so"}).output == "loaded\n"
    assert not (folder / "outside/new").exists()


@pytest.mark.parametrize(
    ("message", "is_refusal"),
    [
        ("[Errno 2] No such file or directory: '{outside}/file'", True),
        ("[Errno 2] No such file or directory: '{outside}/new file'", True),
        ("cat: {outside}/file: No such file or directory", True),
        ("[Errno 13] Permission denied: '{outside}/file'", True),
        ("[Errno 30] Read-only file system: '<env>/lib/x.py'", True),
        ("<urlopen error [Errno -3] Temporary failure in name resolution>", True),
        ("[Errno 2] No such file or directory: '{shown}/absent'", False),
        ("[Errno 2] No such file or directory: '/nowhere/at/all'", False),
        ("[Errno 2] No such file or directory: '/tmp/absent-everywhere'", False),
        ("[Errno 2] No such file or directory: 'data/rows.txt'", False),
        ("[Errno 13] Permission denied: '<attempt>/tmp/locked'", False),
        ("assert '{outside}' == 'x'", False),
        ("[../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer", False),
    ],
)
def test_a_refusal_is_told_from_a_failure_that_would_happen_anywhere(folder, message, is_refusal):
    message = message.format(outside=folder / "outside", shown=folder / "shown")
    assert bool(file_refusal(message, [folder / "shown"]) or network_refusal(message)) is is_refusal
