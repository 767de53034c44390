"""Run an attempt, and report how it ended and what the machine gave it.

`python -I -S supervise.py TIMEOUT PATIENCE MEMORY SCRIPT COMMAND...` runs beside the attempt on every
backend. So each tells a signal from an exit code, and sees the disk and the limits that the attempt has.
"""

import os
import resource
import select
import signal
import sys
import time

MARK = "\x1efixedin {}\x1e"  # read by backends/attempts.py
TICK = 0.2
LONGEST_TICK = 2.0  # beyond it, this process was itself suspended
LEAST_ROOM = 64 * 10**6
LEAST_INODES = 100
LIMITS = {
    "ulimit -v": resource.RLIMIT_AS,
    "ulimit -d": resource.RLIMIT_DATA,
    "ulimit -f": resource.RLIMIT_FSIZE,
}


def read(path):
    try:
        with open(path, errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def status(path):
    """The fields of a `stat` file, from the state on."""
    return read(path + "/stat").rpartition(")")[2].split()


def activity(pid):
    """The CPU seconds of a process and its descendants, and whether any is ready to run or is stopped."""
    folder = "/proc/{}".format(pid)
    seconds, wants_cpu = sum(map(int, status(folder)[11:15])) / os.sysconf("SC_CLK_TCK"), False
    try:
        threads = [folder + "/task/" + name for name in os.listdir(folder + "/task")]
    except OSError:
        threads = []
    for thread in threads:
        wants_cpu = wants_cpu or status(thread)[:1] in (["R"], ["T"])
        for child in read(thread + "/children").split():
            more, also = activity(child)
            seconds, wants_cpu = seconds + more, wants_cpu or also
    return seconds, wants_cpu


class Clock:
    """The time that an attempt got. While it waits for a CPU or for its reader, only work counts."""

    def __init__(self, pid):
        self.pid = pid
        self.got = self.passed = self.worked = 0.0
        self.last = time.monotonic()

    def tick(self):
        now = time.monotonic()
        step, self.last = min(now - self.last, LONGEST_TICK), now
        worked, wants_cpu = activity(self.pid)
        work, self.worked = max(worked - self.worked, 0), worked
        is_unread = not select.select([], [1], [], 0)[1]
        self.got += min(step, work) if wants_cpu or is_unread else step
        self.passed += 0 if is_unread and not work else step


class Disk:
    """Whether a file system ran low. A library may free the space again before it raises."""

    def __init__(self, folder, name, may_be_small):
        self.folder, self.name, self.may_be_small = folder, name, may_be_small
        self.free = 0
        self.ran_low = False

    def tick(self):
        try:
            state = os.statvfs(self.folder)
        except OSError:
            return
        free, size = state.f_bavail * state.f_frsize, state.f_blocks * state.f_frsize
        next_free = free - max(self.free - free, 0)
        least = min(LEAST_ROOM, size // 4) if self.may_be_small else LEAST_ROOM
        self.free = free
        if size and not state.f_flag & os.ST_RDONLY:
            self.ran_low |= next_free < least or (state.f_files > 0 and state.f_favail < LEAST_INODES)


def oom_kills():
    return read("/proc/vmstat").partition("oom_kill ")[2].partition("\n")[0]


def low_limits(memory):
    for name, kind in LIMITS.items():
        limit = resource.getrlimit(kind)[0]
        if 0 <= limit < memory:
            yield "`{}` allows {:,} MB, less than the attempt's `memory`".format(name, limit // 10**6)


def start(script, command):
    pid = os.fork()
    if pid:
        return pid
    os.setsid()
    if script:
        # Relative, since the temporary folder's path may hold the colon that separates entries.
        witness = os.path.relpath(os.path.join(os.path.dirname(__file__), "witness"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [witness, os.environ.get("PYTHONPATH")]))
        os.environ["FIXEDIN_SCRIPT"] = script
    return os.execv(command[0], command)


def kill(pid):
    for send in (os.killpg, os.kill):
        try:
            send(pid, signal.SIGKILL)
            return
        except OSError:
            pass


def main(timeout, patience, memory, script, *command):
    disks = [Disk(os.getcwd(), "the temporary folder", False), Disk("/tmp", "/tmp", True)]
    disks.append(Disk("/dev/shm", "/dev/shm", True))
    kills_before = oom_kills()
    pid = start(script, command)
    clock, stopped = Clock(pid), []

    def tick(*_):
        for each in (clock, *disks):
            each.tick()
        if clock.got > float(timeout) or clock.passed > float(patience):
            stopped.append("timeout" if clock.got > float(timeout) else "starved")
            kill(pid)
        else:
            signal.setitimer(signal.ITIMER_REAL, TICK)

    signal.signal(signal.SIGALRM, tick)
    tick()
    state = os.waitpid(pid, 0)[1]
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    try:
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass
    for disk in disks:
        disk.tick()

    shortages = ["{} ran low on space".format(disk.name) for disk in disks if disk.ran_low]
    shortages += ["the kernel killed a process for want of memory"] if oom_kills() != kills_before else []
    report = ["shortage " + each for each in (*shortages, *low_limits(int(memory)))]
    if not os.WIFSIGNALED(state):
        report.append("ended exit {}".format(os.WEXITSTATUS(state)))
    else:
        report.append("ended " + (stopped[0] if stopped else "signal {}".format(os.WTERMSIG(state))))
    os.set_blocking(1, True)
    os.write(1, "".join(map(MARK.format, report)).encode())
    return int(state != 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
