"""Running Spark's jobs, with progress and readable failures."""

import math
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from functools import cached_property
from threading import Thread
from typing import TypeVar

from py4j.protocol import Py4JError
from pyspark import RDD, SparkContext
from pyspark.errors import PySparkException

from medline_mm.pipeline.spark.causes import cause_of
from medline_mm.pipeline.spark.launch import is_local, launch, stop
from medline_mm.support import s3
from medline_mm.support.collector import freeze_once
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note, progress

# The jobs use no pandas, whatever version of it is installed.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")

Item = TypeVar("Item")
Result = TypeVar("Result")

IDLE_SECONDS = 60
POLL_SECONDS = 1


def _settled(items: Iterable[Item]) -> Iterable[Item]:
    freeze_once()  # a worker collects after every task, and has by now imported what its tasks need
    return items


class Spark:
    """Starts on first use, so that a job with nothing to do needs no Java."""

    def __init__(self, master: str | None = None) -> None:
        self.master = master
        self.start_seconds = 0.0

    def __enter__(self) -> "Spark":
        return self

    def __exit__(self, *_: object) -> None:
        if "context" in self.__dict__ and self._is_ours:
            stop(self.context)

    @cached_property
    def context(self) -> SparkContext:
        self._is_ours = SparkContext._active_spark_context is None
        if not self._is_ours:
            return SparkContext.getOrCreate()
        began = time.perf_counter()
        context = launch(self.master)
        self.start_seconds = time.perf_counter() - began
        return context

    def prepare(self, work: Callable[[], None]) -> None:
        """Do once what each worker would do for itself, if they are on this machine."""
        if is_local(self.context.master or ""):
            began = time.perf_counter()
            work()
            self.start_seconds += time.perf_counter() - began

    @cached_property
    def _environment(self) -> dict[str, str]:
        """What Spark gives to tasks of its own accord, spark.executorEnv included."""
        given = self.context.getConf()
        return {
            name: value
            for name, value in self.context.environment.items()
            if not name.startswith("AWS_") or given.contains(f"spark.executorEnv.{name}")
        }

    def spread(self, items: Sequence[Item]) -> RDD[Item]:
        """One task for each item."""
        # Executors need S3's keys, but not as spark.executorEnv: Spark shows and logs its settings.
        self.context.environment = s3.settings() | self._environment
        return self.context.parallelize(items, max(1, len(items))).mapPartitions(_settled)

    def map(self, function: Callable[[Item], Result], items: Sequence[Item], title: str) -> list[Result]:
        return self.collect(self.spread(items).map(function), title) if items else []

    def collect(
        self, results: RDD[Result], title: str, detail: Callable[[], str] = str, done_before: int = 0
    ) -> list[Result]:
        """`detail` says how far the work has come within its tasks.

        So many tasks were `done_before`, by a job that was stopped, and will end at once.
        """
        group = uuid.uuid4().hex
        job: Future[list[Result]] = Future()

        def work() -> None:
            try:
                self.context.setJobGroup(group, title)
                job.set_result(results.collect())
            except BaseException as error:
                job.set_exception(error)

        Thread(target=work, daemon=True).start()
        hint_at = time.monotonic() + IDLE_SECONDS
        try:
            with progress(title, done_before=done_before) as bar:
                while not wait([job], timeout=POLL_SECONDS).done:
                    done, running, bar.total = self._tasks(group)
                    bar.set_postfix_str(detail(), refresh=False)
                    bar.update(max(done, done_before) - bar.n)
                    if done or running:
                        hint_at = math.inf
                    elif time.monotonic() > hint_at:
                        hint_at = math.inf
                        note(f"Waiting for a worker of {self.context.master} with free cores and memory.")
            return job.result()
        except (Py4JError, PySparkException, ConnectionError) as error:  # a SparkSession converts Py4J's
            raise InputError(
                f"{title} failed: {cause_of(error)}. Finished work is kept; run again to go on"
            ) from error

    def _tasks(self, group: str) -> tuple[int, int, int]:
        """How many are done, how many are running, and how many there are."""
        tracker = self.context.statusTracker()
        jobs = filter(None, map(tracker.getJobInfo, tracker.getJobIdsForGroup(group)))
        stages = list(filter(None, (tracker.getStageInfo(stage) for job in jobs for stage in job.stageIds)))
        return (
            sum(stage.numCompletedTasks for stage in stages),
            sum(stage.numActiveTasks for stage in stages),
            sum(stage.numTasks for stage in stages),
        )
