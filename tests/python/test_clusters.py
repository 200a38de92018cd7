"""Tasks that run elsewhere give the single machine's bytes. Every cluster is started here, on loopback."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import rewired

LOOPBACK = "127.0.0.1"


@pytest.fixture
def assert_same_bytes(root, table_bytes, tmp_path):
    data = [root / "examples/blood" / name for name in ("expression.tsv", "samples.tsv")]

    def check(executor, **options):
        for name, place in (("there", executor), ("here", None)):
            rewired.run(*data, case="lymphoid", out=tmp_path / name, executor=place, **options)
        assert table_bytes(tmp_path / "there") == table_bytes(tmp_path / "here")

    return check


class RecordingPool(ProcessPoolExecutor):
    deliveries = 0

    def submit(self, function, *arguments):
        self.deliveries += any(isinstance(argument, bytes) for argument in arguments)
        return super().submit(function, *arguments)


def test_processes_get_the_data_far_less_often_than_tasks(assert_same_bytes):
    with RecordingPool(2, multiprocessing.get_context("spawn")) as pool:
        assert_same_bytes(pool, top_variable=100)
    assert 1 <= pool.deliveries < 20


@pytest.mark.parametrize("options", [{"method": "fisher,diffgrn"}, {"method": "ldgm", "permutations": 0}])
def test_threads_with_several_methods_or_subsamples(assert_same_bytes, options):
    with ThreadPoolExecutor(2) as pool:
        assert_same_bytes(pool, top_variable=20, **options)


def test_a_failing_executor_raises_and_frees_the_folder(analyse, tmp_path):
    class Failing:
        def submit(self, *_):
            future = Future()
            future.set_exception(OSError("the node is gone"))
            return future

    with pytest.raises(OSError, match="the node is gone"):
        analyse(executor=Failing(), out=tmp_path)
    with pytest.raises(TypeError, match="executor must be"):
        analyse(executor="spark")
    assert analyse(out=tmp_path).edges["selected"].any()


def test_a_run_resumes_after_its_executor_failed(analyse, expected, tmp_path):
    class Worker:
        def __init__(self, lifetime):
            self.lifetime, self.done = lifetime, 0

        def submit(self, function, *arguments):
            if self.done == self.lifetime:
                raise OSError("the node is gone")
            # A run that is over at once keeps no checkpoint.
            time.sleep(0.6 * (self.done == 0))
            future = Future()
            future.set_result(function(*arguments))
            self.done += future.result().output is not None
            return future

    with pytest.raises(OSError, match="the node is gone"):
        analyse(executor=Worker(15), out=tmp_path)
    second = Worker(None)
    assert analyse(executor=second, out=tmp_path).edges.equals(expected.edges)
    assert 0 < second.done < expected.record["options"]["permutations"]


def test_shards_merge(analyse, expected, tmp_path):
    first = analyse(shard="1/2", out=tmp_path)
    with pytest.raises(rewired.InputError, match="2/2"):
        rewired.merge(tmp_path)
    assert rewired.merge(first, analyse(shard="2/2", out=tmp_path)).edges.equals(expected.edges)


def test_the_example_of_a_job_array(examples, program):
    script, _, merge = examples("clusters.md", "sh", "Job arrays")
    environment = {**os.environ, "PATH": f"{program.path.parent}:{os.environ['PATH']}"}
    for task in range(1, 5):
        subprocess.run(["sh", "-ec", script], env={**environment, "SLURM_ARRAY_TASK_ID": str(task)}, check=True)
    subprocess.run(["sh", "-ec", merge], env=environment, check=True)
    assert rewired.load("results").modules["selected"].any()


@pytest.mark.slow
@pytest.mark.parametrize("section", ["Any executor", "Dask"])
def test_the_examples_that_start_their_own_workers(examples, tmp_path, section):
    (tmp_path / "script.py").write_text(examples("clusters.md", "python", section)[0])
    subprocess.run([sys.executable, "script.py"], check=True)
    assert rewired.load("results").modules["selected"].any()


@pytest.fixture
def dask():
    from distributed import Client

    addresses = {"host": LOOPBACK, "dashboard_address": f"{LOOPBACK}:0", "worker_dashboard_address": f"{LOOPBACK}:0"}
    with Client(n_workers=2, threads_per_worker=1, **addresses) as client:
        yield client


@pytest.mark.slow
@pytest.mark.parametrize("as_executor", [False, True])
def test_dask_with_a_worker_killed_half_way(dask, assert_same_bytes, monkeypatch, as_executor):
    workers = list(dask.run(os.getpid).values())

    def kill_a_worker(watcher, step, done):
        if step == "Running tasks" and 0.5 <= done < 0.9 and len(workers) == 2:
            os.kill(workers.pop(), signal.SIGKILL)

    monkeypatch.setattr("rewired._watcher.Watcher.progress", kill_a_worker)
    assert_same_bytes(dask.get_executor() if as_executor else dask, top_variable=300)
    assert len(workers) == 1


@pytest.fixture
def spark(monkeypatch):
    import pyspark
    from pyspark.sql import SparkSession

    monkeypatch.setenv("SPARK_LOCAL_IP", LOOPBACK)
    monkeypatch.setenv("SPARK_HOME", pyspark.__path__[0])
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {"spark.driver.host": LOOPBACK, "spark.driver.bindAddress": LOOPBACK, "spark.ui.enabled": "false"}
    with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
        yield session


def kill_an_executor_half_way(context, is_over):
    """Gives how many tasks were then done."""
    import psutil

    tracker = context.statusTracker()
    while not is_over():
        stages = [tracker.getStageInfo(stage) for stage in tracker.getActiveStageIds()]
        if stages and 2 * stages[0].numCompletedTasks >= stages[0].numTasks:
            own = psutil.Process().children(recursive=True)
            # Unlike a process's own methods, this passes over one that has just ended.
            named = (each for each in psutil.process_iter(["cmdline"], ad_value=[]) if each in own)
            executors = [each for each in named if "CoarseGrainedExecutorBackend" in " ".join(each.info["cmdline"])]
            assert len(executors) == 2
            executors[0].kill()
            return tracker.getStageInfo(stages[0].stageId).numCompletedTasks
        time.sleep(0.1)


@pytest.mark.slow
def test_spark_with_an_executor_killed_half_way_and_its_example(spark, assert_same_bytes, examples):
    over = []
    with ThreadPoolExecutor(1) as pool:
        killed = pool.submit(kill_an_executor_half_way, spark.sparkContext, lambda: over)
        try:
            assert_same_bytes(spark, top_variable=300)
        finally:
            over.append(True)
    assert 50 <= killed.result() < 100
    exec(examples("clusters.md", "python", "Spark")[0], {})
    assert rewired.load("results").modules["selected"].any()
