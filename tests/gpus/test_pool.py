import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from support.nvml import gpu, machine

from fixedin.gpus.pool import LeaseCancelled, NoGpu, Pool
from fixedin.model.gpus import Gpu
from fixedin.util.errors import InfrastructureError

T4 = "Tesla T4"
HOLD_A_GPU = """
import pathlib, sys
from fixedin.gpus.discovery import find_gpus
from fixedin.gpus.pool import Pool
with Pool(find_gpus(), pathlib.Path(sys.argv[1])).lease("Tesla T4", 1) as (held,):
    print(held.uuid, flush=True)
    sys.stdin.read()
"""


def gpus(count, model=T4, mig=False):
    return [Gpu(uuid=f"GPU-{model}/{n}", model=model, capability=(7, 5), mig=mig) for n in range(count)]


@pytest.fixture
def ask():
    """Lease in another thread, and give the GPUs straight back."""
    cancelled = threading.Event()

    def borrow(pool, count, model=T4):
        with pool.lease(model, count, cancelled) as leased:
            return leased

    def ask(*args):
        return threads.submit(borrow, *args)

    ask.cancel = cancelled.set
    with ThreadPoolExecutor(4) as threads:
        yield ask
        cancelled.set()


def still_waits(future):
    return not wait([future], 0.2).done


def test_mixed_leases_on_eight_gpus_neither_share_nor_deadlock(tmp_path):
    pools = [Pool(gpus(8), tmp_path), Pool(reversed(gpus(8)), tmp_path)]
    holders, give_up = {}, threading.Event()

    def cell(number):
        count = (1, 2, 1, 5, 8)[number % 5]
        with pools[number % 2].lease(T4, count, give_up) as leased:
            assert [holders.setdefault(each, number) for each in set(leased)] == [number] * count
            time.sleep(0.002)
            for each in leased:
                del holders[each]

    with ThreadPoolExecutor(12) as threads:
        try:
            assert len(list(threads.map(cell, range(60), timeout=60))) == 60
        finally:
            give_up.set()


def test_a_large_lease_is_not_overtaken_and_holds_up_no_other_model(tmp_path, ask):
    pool = Pool(gpus(2) + gpus(1, "other"), tmp_path)
    with pool.lease(T4, 1):
        both = ask(pool, 2)
        assert still_waits(both)
        one = ask(pool, 1)
        assert still_waits(one)
        assert ask(pool, 1, "other").result(10)[0].model == "other"
    assert (len(both.result(10)), len(one.result(10))) == (2, 1)


def test_a_gpu_held_by_another_process_is_free_once_that_dies(tmp_path, ask):
    (t4,) = gpus(1)
    variables = os.environ | machine(gpu("T4", uuid=t4.uuid)) | {"CUDA_VISIBLE_DEVICES": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLD_A_GPU, tmp_path], env=variables, **pipes) as other:
        assert other.stdout.readline().strip() == t4.uuid
        waiting = ask(Pool([t4], tmp_path), 1)
        assert still_waits(waiting)
        other.kill()
    assert waiting.result(10) == (t4,)


def test_a_failing_cell_returns_its_gpu(tmp_path, ask):
    pool = Pool(gpus(1), tmp_path)
    with pytest.raises(ZeroDivisionError), pool.lease(T4, 1):
        raise ZeroDivisionError
    assert len(ask(pool, 1).result(10)) == 1


def test_no_gpus(tmp_path, ask):
    pool = Pool([], tmp_path)
    assert ask(pool, 0).result(10) == ()
    assert isinstance(ask(pool, 1).exception(10), NoGpu)


def test_slices_serve_several_cells_but_only_one_each(tmp_path, ask):
    pool = Pool(gpus(3, mig=True), tmp_path)
    assert (pool.count(T4), pool.most_per_cell(T4)) == (3, 1)
    with pool.lease(T4, 1) as first:
        assert ask(pool, 1).result(10) != first
    assert "only one MIG slice" in str(ask(pool, 2).exception(10))


def test_a_gpu_to_avoid_is_never_lent(tmp_path):
    bad, good = gpus(2)
    pool = Pool([bad, good], tmp_path)
    for avoided, other in ((bad, good), (good, bad)):
        with pool.lease(T4, 1, avoid=[avoided]) as lent:
            assert lent == (other,)
    with pytest.raises(NoGpu), pool.lease(T4, 2, avoid=[bad]):
        pass


def test_a_wait_can_be_cancelled(tmp_path, ask):
    pool = Pool(gpus(1), tmp_path)
    with pool.lease(T4, 1):
        waiting = ask(pool, 1)
        assert still_waits(waiting)
        ask.cancel()
        assert isinstance(waiting.exception(10), LeaseCancelled)


def test_an_unusable_lock_folder_is_a_machine_fault(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(InfrastructureError, match="Cannot lock"),
        Pool(gpus(1), tmp_path / "file").lease(T4, 1),
    ):
        pass
