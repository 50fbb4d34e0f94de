"""Living with the interpreter: its lock, its signals and its forks."""

import multiprocessing
import os
import signal
import threading

import pytest

import coin

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def test_another_thread_can_interrupt_a_search_that_would_not_end():
    # The timer's thread runs only if the lock is released.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        coin.solve([60] + [0] * 29, method="bfs", timeout=60)
    assert coin.solve([4, 0, 2, 2]).cost == 2


def cost(holdings):
    return coin.solve(holdings).cost


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_solves_after_its_parent_has():
    assert cost([4, 0]) == 2
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(cost, ([6, 0],)).get(60) == 3
        with pytest.raises(coin.NoSolution):
            pool.apply_async(cost, ([1, 0],)).get(60)
