"""The kernels on other processors, in read-only installs, and beside threads and forks."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from boostbounds.boosting.boost import boost
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.kernels import histograms
from boostbounds.boosting.kernels.bits import pack
from boostbounds.boosting.kernels.weights import masses
from boostbounds.boosting.search import SearchSpace


def run_python(code, folder=None, **environment):
    finished = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert finished.returncode == 0, finished.stderr
    return finished


def sum_in_fixed_order(values):
    """Sixteen running sums, then four, then one."""
    m, sixteen = len(values), np.zeros(16)
    for block in values[: m - m % 16].reshape(-1, 16):
        sixteen += block
    four = sixteen[:4] + sixteen[4:8] + sixteen[8:12] + sixteen[12:]
    four = np.array([(four[0] + four[2]) + (four[1] + four[3]), 0, 0, 0])
    for block in values[m - m % 16 : m - m % 4].reshape(-1, 4):
        four += block
    total = (four[0] + four[2]) + (four[1] + four[3])
    for value in values[m - m % 4 :]:
        total += value
    return total


def test_weights_are_summed_in_a_fixed_order():
    rng = np.random.default_rng(0)
    for m in [*range(1, 100), 1003]:
        weights, wrong = rng.exponential(size=m), rng.random(m) < 0.4
        expected = sum_in_fixed_order(weights * ~wrong), sum_in_fixed_order(weights * wrong)
        assert masses(weights, pack(wrong)) == expected


@pytest.mark.slow
def test_a_processor_with_other_registers_takes_the_same_steps(tmp_path):
    steps = """
        import numpy as np
        from boostbounds.boosting.kernels.bits import pack
        from boostbounds.boosting.losses import ExponentialLoss
        loss, rng = ExponentialLoss(1003), np.random.default_rng(0)
        for _ in range(200):
            wrong = pack(rng.random(1003) < 0.4)
            log_odds = loss.log_odds(wrong)
            loss.take_step(wrong, log_odds / 2, log_odds)
            print(log_odds.hex())
    """
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    here = run_python(steps).stdout.split()
    assert len(here) == 200
    assert run_python(steps, **plain).stdout.split() == here


@pytest.fixture
def two_kernels(tmp_path):
    """A kernel in one file that calls a subkernel in another."""
    (tmp_path / "callee.py").write_text(
        "from boostbounds._utils.compiled import subkernel\n@subkernel\ndef inner(): return 1\n"
    )
    (tmp_path / "caller.py").write_text(
        "from boostbounds._utils.compiled import kernel\nfrom callee import inner\n"
        "@kernel\ndef outer(): return inner()\n"
    )
    return tmp_path


CALL = """
    from numba.core import event
    from caller import outer
    with event.install_recorder("numba:compile") as compiling:
        print(outer(), int(not compiling.buffer))
"""


@pytest.mark.slow
def test_the_cache_is_used_until_a_callee_in_another_file_changes(two_kernels):
    assert run_python(CALL, two_kernels).stdout == "1 0\n"
    assert run_python(CALL, two_kernels).stdout == "1 1\n"
    callee = two_kernels / "callee.py"
    callee.write_text(callee.read_text().replace("return 1", "return 22"))
    assert run_python(CALL, two_kernels).stdout == "22 0\n"


def test_of_two_cold_processes_one_compiles_and_the_other_waits_for_it(two_kernels):
    with ThreadPoolExecutor(2) as pool:
        both = pool.map(lambda _: run_python(CALL, two_kernels).stdout, range(2))
    assert sorted(both) == ["1 0\n", "1 1\n"]


@pytest.mark.slow
def test_a_kernel_runs_though_its_cache_is_damaged_or_full_or_numba_is_off(two_kernels):
    limit = """
    import resource, sys
    sys.dont_write_bytecode = True  # Python would leave a cut file
    resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))"""
    assert run_python(limit + CALL, two_kernels).stdout == "1 0\n"
    run_python(CALL, two_kernels)
    for file in two_kernels.glob("__pycache__/*.nb[ci]"):
        file.write_bytes(b"")
    assert run_python(CALL, two_kernels).stdout == "1 0\n"
    assert run_python(CALL, two_kernels).stdout == "1 1\n"
    run_python("from boostbounds import certify", NUMBA_DISABLE_JIT="1")


def test_without_a_folder_for_the_cache_kernels_run_and_one_warning_says_what_to_set(two_kernels):
    in_the_way = two_kernels / "__pycache__"  # unlike a permission, a file stops root too
    in_the_way.touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(in_the_way))
    finished = run_python(CALL, two_kernels, **nowhere)
    assert finished.stdout == "1 0\n"
    assert finished.stderr.count("Set NUMBA_CACHE_DIR") == 1


@pytest.fixture(scope="module")
def large_task():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((3 * histograms.CELLS_PER_THREAD // 100, 100))
    return X, np.where(X[:, 0] * X[:, 1] + X[:, 2] + rng.standard_normal(len(X)) > 0, 1, -1)


def fitted(space, y):
    return vars(boost(space, y, 5).ensemble)


@pytest.mark.parametrize("depth", [1, 3])
def test_threads_within_a_fit_and_fits_within_threads_give_the_same_vote(
    large_task, depth, monkeypatch
):
    (X, y), pools = large_task, []
    monkeypatch.setattr(
        histograms, "ThreadPoolExecutor", lambda n: pools.append(n) or ThreadPoolExecutor(n)
    )
    grid = Grid.from_rows(X[:500], 15)
    alone = fitted(SearchSpace.of(X, grid, depth), y)
    assert not pools
    shared = SearchSpace.of(X, grid, depth, threads=3)
    with ThreadPoolExecutor(2) as pool:
        np.testing.assert_equal(list(pool.map(fitted, [shared] * 2, [y] * 2)), [alone] * 2)
    assert max(pools) == 2


def test_a_child_forked_after_a_threaded_fit_can_fit_with_threads():
    run_python("""
        import multiprocessing, threading
        import numpy as np
        from boostbounds.boosting.boost import boost
        from boostbounds.boosting.grid import Grid
        from boostbounds.boosting.kernels.histograms import CELLS_PER_THREAD
        from boostbounds.boosting.search import SearchSpace

        X = np.random.default_rng(0).random((CELLS_PER_THREAD // 10, 20))
        space = SearchSpace.of(X, Grid.from_rows(X[:100], 3), 1, threads=2)

        def fit():
            return boost(space, np.where(X.sum(axis=1) > 10, 1, -1), 3).errors.tolist()

        errors = fit()
        assert threading.active_count() == 1
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(fit).get(timeout=60) == errors
    """)
