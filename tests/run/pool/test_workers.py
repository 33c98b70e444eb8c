import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofsteps.run.pool.worker import MOST_MEMORY, RETIRING_MEMORY
from proofsteps.run.pool.workers import Call, Pool, dismiss_idle_workers, run_in_worker
from tests.running import eventually, is_running

HERE = "tests.run.pool.misbehaving"


@pytest.fixture(autouse=True)
def fresh_workers(tmp_path, monkeypatch):
    """A worker never imports from the current folder, so one started at the root cannot find these tests."""
    monkeypatch.chdir(tmp_path)
    dismiss_idle_workers()


def run(function, *arguments, timeout=120, **others):
    return run_in_worker(Call(function, arguments, timeout, **others))


def test_a_worker_serves_call_after_call():
    assert run("os:getpid").value == run("os:getpid").value != os.getpid()


def test_bulky_work_returns_to_the_worker_that_had_some():
    with ThreadPoolExecutor(1) as aside:
        other = aside.submit(run, "time:sleep", 1)
        reader = run("os:getpid", is_bulky=True).value
        other.result()
    assert run("os:getpid", is_bulky=True).value == reader


def test_what_the_work_prints_is_no_part_of_its_answer():
    assert run(f"{HERE}:noisy").value == "answer"


def test_out_of_time_keeps_the_last_progress_and_kills_the_worker():
    worker = run("os:getpid").value
    outcome = run(f"{HERE}:half_done", timeout=0.5, reports_progress=True)
    assert (outcome.value, outcome.timed_out, outcome.failure) == ("so far", True, "out of time after 0.5 s")
    assert not is_running(worker)


def test_a_dead_worker_costs_one_call_and_its_successor_hashes_alike():
    before = run("builtins:hash", "word").value
    assert run("os:_exit", 3).failure == "its worker process died"
    assert run("builtins:hash", "word").value == before


def test_an_error_is_described_and_the_worker_goes_on():
    worker = run("os:getpid").value
    assert "a fault in proofsteps itself (ZeroDivisionError" in run("builtins:divmod", 1, 0).failure
    assert run("os:getpid").value == worker


def test_an_isolated_call_leaves_no_trace():
    assert run(f"{HERE}:remember", isolated=True).value == run(f"{HERE}:remember", isolated=True).value


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to a limit on its data")
def test_memory_is_capped_and_a_grown_worker_is_replaced():
    assert "more memory" in run("builtins:bytearray", 2 * MOST_MEMORY).failure
    grown = run(f"{HERE}:hoard", (RETIRING_MEMORY >> 20) + 100)
    assert grown.failure is None
    assert run("os:getpid").value != grown.value


def test_stopping_a_crew_ends_the_call_that_is_running():
    pool, outcomes = Pool(), []
    thread = threading.Thread(target=lambda: outcomes.append(pool.run(Call("time:sleep", (1000,), 1000))))
    thread.start()
    eventually(lambda: pool.busy)
    pool.stop()
    thread.join()
    assert outcomes[0].failure == "its worker process died"


def test_time_for_which_the_run_was_suspended_does_not_count():
    call = Call(f"{HERE}:suspend_the_run", (2.5,), 2, reports_progress=True)
    script = f"from proofsteps.run.pool.workers import *; print(run_in_worker({call!r}).value)"
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | paths)
    assert done.stdout == "answer\n"
