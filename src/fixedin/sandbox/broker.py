"""Answer the system calls that Landlock does not cover, through seccomp's user notification.

A job can change its memory after we have read it. So a call that names an address or a file is not let
through: the broker checks its own copy, and does the work itself.
"""

import contextlib
import errno
import fcntl
import ipaddress
import os
import socket
import struct
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyseccomp as seccomp

# From linux/seccomp.h.
_RECEIVE, _SEND, _ADD_FILE = 0xC0502100, 0xC0182101, 0x40182103
_NOTIFICATION, _RESPONSE, _NEW_FILE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI"), struct.Struct("QIIII")
_CONTINUE, _AT_NUMBER = 1, 1
_AT_FDCWD, _AT_SYMLINK_NOFOLLOW = -100, 0x100
_SOCKET_TYPE = 0xF
_LONGEST_PATH = 4096
_INTERNET = (socket.AF_INET, socket.AF_INET6)
_LISTENING = "0A"  # in /proc/net/tcp


def calls() -> dict[str, int]:
    """The calls that the broker answers, with their numbers. Newer architectures lack the oldest."""
    names = ["socket", "connect", "kill", "tgkill", "chmod", "fchmod", "fchmodat"]
    names += ["utimensat", "utime", "utimes", "futimesat"]
    numbers = {name: seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) for name in names}
    return {name: number for name, number in numbers.items() if number >= 0}


def start(listener: int, writable: Sequence[Path], network: bool) -> None:
    threading.Thread(target=_Broker(listener, writable, network).serve, daemon=True).start()


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class _Call:
    """One waiting system call, and the thread that made it."""

    def __init__(self, listener: int, notification: bytes) -> None:
        self._listener = listener
        self.id, self.thread, _, self.number, _, _, *self.arguments = _NOTIFICATION.unpack(notification)

    def integer(self, position: int) -> int:
        return int.from_bytes(self.arguments[position].to_bytes(8)[4:], signed=True)

    def memory(self, position: int, size: int) -> bytes:
        with Path(f"/proc/{self.thread}/mem").open("rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, self.arguments[position])

    def text(self, position: int) -> str:
        return os.fsdecode(self.memory(position, _LONGEST_PATH).partition(b"\0")[0])

    def path(self, folder: int, name: str) -> str:
        """The broker's name for a file that the job names from one of its descriptors."""
        own = f"/proc/{self.thread}"
        if name.startswith("/proc/self/"):
            return own + name.removeprefix("/proc/self")
        start = f"{own}/cwd" if folder == _AT_FDCWD else f"{own}/fd/{folder}"
        return str(Path(start, name))

    def give(self, made: socket.socket, flags: int, number: int | None = None) -> int:
        """Hand the job a socket, in place of its descriptor `number` if that is given."""
        made.setblocking(not flags & os.O_NONBLOCK)
        how = 0 if number is None else _AT_NUMBER
        request = _NEW_FILE.pack(self.id, how, made.fileno(), number or 0, flags & os.O_CLOEXEC)
        return int(fcntl.ioctl(self._listener, _ADD_FILE, bytearray(request)))

    def respond(self, value: int | None, error: int = 0) -> None:
        """With None, the kernel carries out the call."""
        response = _RESPONSE.pack(self.id, value or 0, -error, _CONTINUE if value is None else 0)
        with contextlib.suppress(FileNotFoundError):  # the caller was interrupted or killed meanwhile
            fcntl.ioctl(self._listener, _SEND, response)


class _Broker:
    def __init__(self, listener: int, writable: Sequence[Path], network: bool) -> None:
        self._listener = listener
        self._writable = [*(folder.resolve() for folder in writable), Path("/dev/shm")]
        self._network = network
        self._names = {number: name for name, number in calls().items()}

    def serve(self) -> None:
        while True:
            notification = bytearray(_NOTIFICATION.size)
            with contextlib.suppress(FileNotFoundError, InterruptedError):
                fcntl.ioctl(self._listener, _RECEIVE, notification)
                # In a thread of its own, since `connect` may wait for a server that is waiting for us.
                call = _Call(self._listener, bytes(notification))
                threading.Thread(target=self._answer, args=(call,), daemon=True).start()

    def _answer(self, call: _Call) -> None:
        try:
            call.respond(self._carry_out(call))
        except OSError as error:
            call.respond(0, error.errno or errno.EPERM)
        except (ValueError, OverflowError, struct.error):
            call.respond(0, errno.EINVAL)

    def _carry_out(self, call: _Call) -> int | None:
        match self._names[call.number]:
            case "socket":
                return self._socket(call)
            case "connect":
                return self._connect(call)
            case "kill" | "tgkill":
                _require_own_process(call.integer(0))
                return None
            case "chmod":
                return self._chmod(call.path(_AT_FDCWD, call.text(0)), call.integer(1))
            case "fchmod":
                return self._chmod(call.path(call.integer(0), ""), call.integer(1))
            case "fchmodat":
                return self._chmod(call.path(call.integer(0), call.text(1)), call.integer(2))
            case "utimensat":
                self._require_own_times(call)
                return None
        raise _error(errno.EPERM)  # the C library sets times with utimensat

    def _socket(self, call: _Call) -> int | None:
        family, flags, protocol = call.integer(0), call.integer(1), call.integer(2)
        kind = flags & _SOCKET_TYPE
        if family == socket.AF_UNIX and kind in (socket.SOCK_STREAM, socket.SOCK_SEQPACKET):
            return None
        if family == socket.AF_NETLINK and protocol == socket.NETLINK_ROUTE:  # lists the interfaces
            return None
        if family in _INTERNET and self._network:
            return None
        if family in _INTERNET and kind == socket.SOCK_STREAM and protocol in (0, socket.IPPROTO_TCP):
            with socket.socket(family) as made:
                # Whatever address it listens on, no other machine reaches it.
                made.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
                return call.give(made, flags)
        raise _error(errno.ENETUNREACH)

    def _connect(self, call: _Call) -> int:
        """Connect a new socket, and put it in place of the job's."""
        number, address = call.integer(0), call.memory(1, min(call.integer(2), _LONGEST_PATH))
        [family] = struct.unpack_from("H", address)
        own = call.path(number, "")
        flags = int(_field(f"/proc/{call.thread}/fdinfo/{number}", "flags"), 8)
        if family == socket.AF_UNIX:
            with socket.socket(family) as made, self._unix_address(call, address[2:]) as checked:
                made.connect(checked)
                call.give(made, flags, number)
            return 0
        if family not in _INTERNET:
            raise _error(errno.EAFNOSUPPORT)
        host = socket.inet_ntop(family, address[4:8] if family == socket.AF_INET else address[8:24])
        port = int.from_bytes(address[2:4])
        if not self._network:
            _require_own_server(host, port)
        is_udp = os.getxattr(own, "system.sockprotoname").startswith(b"UDP")
        with socket.socket(family, socket.SOCK_DGRAM if is_udp else socket.SOCK_STREAM) as made:
            if not is_udp:
                made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # the job's own options are lost
            made.setblocking(not flags & os.O_NONBLOCK)
            error = made.connect_ex((host, port))
            if error in (0, errno.EINPROGRESS):
                call.give(made, flags, number)
        if error:
            raise _error(error)
        return 0

    @contextlib.contextmanager
    def _unix_address(self, call: _Call, name: bytes) -> Iterator[str | bytes]:
        if not name.startswith(b"\0"):
            with self._own_file(call.path(_AT_FDCWD, os.fsdecode(name.partition(b"\0")[0]))) as pinned:
                yield pinned
            return
        listed = os.fsdecode(name.replace(b"\0", b"@"))  # an abstract socket has no file
        if not _are_ours([row[6] for row in _sockets("unix") if row[7:] == [listed] and row[5] == "01"]):
            raise _error(errno.ECONNREFUSED)
        yield name

    def _chmod(self, path: str, mode: int) -> int:
        with self._own_file(path) as pinned:
            Path(pinned).chmod(mode & 0o7777)
        return 0

    def _require_own_times(self, call: _Call) -> None:
        """Checked and then let through: a job that wins the race changes no more than a file's times."""
        name = call.text(1) if call.arguments[1] else ""
        how = os.O_NOFOLLOW if name and call.integer(3) & _AT_SYMLINK_NOFOLLOW else 0
        with self._own_file(call.path(call.integer(0), name), how):
            pass

    @contextlib.contextmanager
    def _own_file(self, path: str, flags: int = 0) -> Iterator[str]:
        """Yield a name for this very file, whatever becomes of its path. It must lie in the job's folders."""
        descriptor = os.open(path, os.O_PATH | flags)
        try:
            pinned = Path(f"/proc/self/fd/{descriptor}")
            if not any(map(pinned.readlink().is_relative_to, self._writable)):
                raise _error(errno.EACCES)
            yield str(pinned)
        finally:
            os.close(descriptor)


def _require_own_process(target: int) -> None:
    """Allow a signal to a process of the job, or to a process group that holds no others."""
    if target == 0:  # its own group, which is the job's
        return
    if target == -1:
        raise _error(errno.EPERM)
    own = _descendants(os.getpid())
    if target in own:
        return
    if target < 0:
        for process in own:
            with contextlib.suppress(ProcessLookupError):
                if os.getpgid(process) == -target:
                    return
    os.kill(target, 0)  # raises if there is no such process
    raise _error(errno.EPERM)


def _require_own_server(host: str, port: int) -> None:
    """Allow a connection over loopback to a port on which only the job listens."""
    address = ipaddress.ip_address(host)
    address = getattr(address, "ipv4_mapped", None) or address
    if not (address.is_loopback or address.is_unspecified):
        raise _error(errno.ENETUNREACH)
    rows = [*_sockets("tcp"), *_sockets("tcp6")]
    if not _are_ours([row[9] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == _LISTENING]):
        raise _error(errno.ECONNREFUSED)


def _are_ours(inodes: Sequence[str]) -> bool:
    """Whether there are such sockets, and the job has them all open."""
    missing = {f"socket:[{inode}]" for inode in inodes}
    for process in _descendants(os.getpid()):
        for descriptor in _listed(f"/proc/{process}/fd"):
            with contextlib.suppress(OSError):
                missing.discard(str(descriptor.readlink()))
    return bool(inodes) and not missing


def _descendants(process: int) -> list[int]:
    found = []
    for thread in _listed(f"/proc/{process}/task"):
        for child in map(int, _read(f"{thread}/children").split()):
            found += [child, *_descendants(child)]
    return found


def _sockets(protocol: str) -> list[list[str]]:
    return [line.split() for line in _read(f"/proc/net/{protocol}").splitlines()[1:]]


def _field(path: str, name: str) -> str:
    return _read(path).partition(f"{name}:")[2].partition("\n")[0].strip()


def _listed(folder: str) -> list[Path]:
    try:
        return list(Path(folder).iterdir())
    except OSError:  # the process has ended
        return []


def _read(path: str) -> str:
    try:
        return os.fsdecode(Path(path).read_bytes())
    except OSError:
        return ""
