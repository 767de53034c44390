import subprocess
import sys

RACE = """
import sysconfig, time
from uv import find_uv_bin
from fixedin.util.interrupts import in_parallel

load = sysconfig._init_posix
sysconfig._init_posix = lambda found: (time.sleep(0.2), load(found))
sysconfig._CONFIG_VARS, sysconfig._CONFIG_VARS_INITIALIZED = None, False
print(len(set(in_parallel(lambda _: find_uv_bin(), range(4), 4))))
"""


def test_workers_that_look_for_uv_at_the_same_moment_all_find_it():
    done = subprocess.run([sys.executable, "-c", RACE], capture_output=True, text=True, check=False)
    assert done.stdout == "1\n", done.stderr
