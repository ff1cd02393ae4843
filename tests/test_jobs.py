"""Whose turn it is on the daemon's one thread."""

import time

import pytest

from sidecat.jobs import Scheduler


@pytest.fixture
def scheduler():
    yield (scheduler := Scheduler())
    scheduler.close()


def test_a_stream_of_short_jobs_does_not_starve_one_that_had_a_slow_step(scheduler):
    def slow():
        time.sleep(0.02)
        yield
        return "done"

    def short():
        yield
        scheduler.submit(short())

    waiting = scheduler.submit(slow())
    scheduler.submit(short())
    assert waiting.result(30) == "done"


def test_a_short_job_overtakes_a_long_one(scheduler):
    def long():
        time.sleep(0.2)
        short = scheduler.submit(None for _ in range(3))
        yield
        return short.done()

    assert scheduler.submit(long()).result(30)
