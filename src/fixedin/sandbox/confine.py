"""The program that starts a job under Landlock and a seccomp filter, and then serves as its broker.

It uses only the rights of Landlock's ABI 3 (Linux 6.2), so a newer kernel confines just as an older one does.
"""

import ctypes
import errno
import os
import pickle
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import pyseccomp as seccomp
from landlock import FSAccess, Ruleset, landlock_abi_version

from fixedin.sandbox import broker

_OLDEST_ABI = 3  # before it, any file can be truncated
_EVERY_RIGHT = FSAccess(2 * FSAccess.TRUNCATE - 1)
_ON_FILES = FSAccess.EXECUTE | FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE
_TO_READ = FSAccess.EXECUTE | FSAccess.READ_FILE | FSAccess.READ_DIR
_TO_USE_DEVICES = FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE
_TO_SHARE_MEMORY = _TO_USE_DEVICES | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_CAPABILITY_VERSION = 0x20080522
_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP, _TIOCSTI = 8, 15, 0x8901, 0x8902, 0x5412
_SO_BINDTOIFINDEX = 62
_INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int's register, so a rule must too
_SOCKET_TYPE = 0xF
# Calls that reach past the other rules, by number since libseccomp may be older than they are. Programs take
# them for those of a newer kernel: pidfd_send_signal, io_uring_setup, fchmodat2, *xattrat and file_setattr.
_ABSENT = (424, 425, 452, 463, 466, 469)
_FORBIDDEN = ("keyctl", "add_key", "request_key", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "tkill")
_ATTRIBUTES = ("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr")
_OWNERS = ("chown", "lchown", "fchown", "fchownat")
_libc = ctypes.CDLL(None, use_errno=True)


def main() -> None:
    with os.fdopen(int(sys.argv[1]), "rb") as file:
        job = pickle.load(file)
    if landlock_abi_version() < _OLDEST_ABI:
        sys.exit("this kernel's Landlock is older than that of Linux 6.2")
    _drop_capabilities()
    _libc.prctl(_PR_SET_CHILD_SUBREAPER, 1)  # so that the job's orphans remain our descendants
    calls = _call_filter(job["network"])
    ours, theirs = socket.socketpair()
    child = os.fork()
    if child == 0:
        rules = _file_rules(job["readable"], job["writable"], job["devices"])
        _become(job["command"], job["env"], rules, calls, theirs)
    theirs.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # in a shell, Ctrl-C is meant for the job
    for listener in socket.recv_fds(ours, 1, 1)[1]:
        broker.start(listener, job["writable"], job["network"])
    while True:
        ended, status = os.wait()
        if ended == child:
            code = os.waitstatus_to_exitcode(status)
            os._exit(code if code >= 0 else 128 - code)


def _become(
    command: Sequence[str],
    env: dict[str, str],
    rules: Ruleset,
    calls: seccomp.SyscallFilter,
    to_broker: socket.socket,
) -> NoReturn:
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    calls.load()
    listener = seccomp._libseccomp.seccomp_notify_fd(calls._filter)
    socket.send_fds(to_broker, [b"."], [listener])
    os.close(listener)  # or the job could answer its own calls
    rules.apply()  # last, since Python can then import nothing more, and `send_fds` does
    os.execve(command[0], list(command), env)


def _drop_capabilities() -> None:
    """Take root's powers away. Landlock sets no_new_privs, so no program gets them back."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    if _libc.capset(header, none):
        sys.exit(f"capabilities cannot be dropped: {os.strerror(ctypes.get_errno())}")


def _file_rules(readable: Sequence[Path], writable: Sequence[Path], devices: Sequence[Path]) -> Ruleset:
    rules = Ruleset(_EVERY_RIGHT)
    grants = [
        (readable, _TO_READ),
        (writable, _EVERY_RIGHT),
        (devices, _TO_USE_DEVICES),
        ([Path("/dev/shm")], _TO_SHARE_MEMORY),
    ]
    for paths, rights in grants:
        for path in map(Path, paths):
            if os.access(path, os.F_OK):
                rules.allow(path, rules=rights if path.is_dir() else rights & _ON_FILES)
    return rules


def _call_filter(network: bool) -> seccomp.SyscallFilter:
    """What Landlock leaves open: sockets, signals, and the modes, owners and times of files."""
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)

    def equal(position: int, value: int, mask: int = _INT) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)

    for name in broker.calls():
        calls.add_rule(seccomp.NOTIFY, name)
    for number in _ABSENT:
        calls.add_rule(seccomp.ERRNO(errno.ENOSYS), number)
    for name in _FORBIDDEN:
        calls.add_rule(refuse, name)
    for name in _ATTRIBUTES:
        calls.add_rule(seccomp.ERRNO(errno.ENOTSUP), name)
    for name in _OWNERS:  # a job has one user, so there is nothing to change
        calls.add_rule(seccomp.ERRNO(0), name)
    calls.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0), seccomp.Arg(2, seccomp.NE, 0))
    for request in (_F_SETOWN, _F_SETOWN_EX):  # the owner of a file is sent signals
        calls.add_rule(refuse, "fcntl", equal(1, request))
    for request in (_FIOSETOWN, _SIOCSPGRP, _TIOCSTI):
        calls.add_rule(refuse, "ioctl", equal(1, request))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can send to any address, without `connect`
        calls.add_rule(refuse, "socketpair", equal(1, kind, _SOCKET_TYPE))
    if not network:
        for option in (socket.SO_BINDTODEVICE, _SO_BINDTOIFINDEX):
            calls.add_rule(refuse, "setsockopt", equal(1, socket.SOL_SOCKET), equal(2, option))
        for name, flags_at in (("sendto", 3), ("sendmsg", 2), ("sendmmsg", 3)):  # connects as it sends
            calls.add_rule(refuse, name, equal(flags_at, socket.MSG_FASTOPEN, socket.MSG_FASTOPEN))
    return calls
