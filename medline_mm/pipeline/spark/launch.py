"""Starting Spark: its Java process, its settings and, on a cluster, this package for the executors."""

import logging
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import pyspark
from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway

from medline_mm.pipeline.spark.causes import cause_of
from medline_mm.pipeline.spark.shipping import pack
from medline_mm.store.querying.sql_files import SQL_FOLDER
from medline_mm.support.errors import InputError
from medline_mm.support.installer import find_java, java_versions

LOG_SETTINGS = Path(__file__).with_name("log4j2.properties")
TASK_ATTEMPTS = 3
CONNECT_SECONDS = 10
LOOPBACK = "127.0.0.1"
# On one machine the JVM only passes blocks of bytes, so its optimising compiler costs more than it saves.
# It loads no classes but Spark's own, and verifying those would take a fifth of its start.
QUICK_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)
LOCAL_DEFAULTS = {
    "spark.ui.enabled": "false",
    "spark.driver.host": LOOPBACK,
    "spark.driver.bindAddress": LOOPBACK,
    # Over TCP, each task waits some 40 ms for a delayed acknowledgement. Spark 4.0 ignores this.
    "spark.python.unix.domain.socket.enabled": str(os.name == "posix").lower(),
}


def launch(master: str | None) -> SparkContext:
    _check_master(master or "")
    _start_jvm(master)
    try:
        configuration = _configuration(master)
        if not master:  # it came from spark-submit
            _check_master(configuration.get("spark.master") or "")
        context = SparkContext(conf=configuration)
        if not is_local(context.master or ""):
            context.addPyFile(str(pack(Path(__file__).parents[2], SQL_FOLDER, Path(context._temp_dir))))
    except Py4JError as error:
        raise InputError(f"Spark did not start: {cause_of(error)}") from error
    return context


def stop(context: SparkContext) -> None:
    # The jobs use no accumulators, so they need not wait a second for that server to notice its end.
    accumulators = vars(context).pop("_accumulatorServer")
    with suppress(Py4JError, ConnectionError):  # the JVM may have gone already
        context.stop()
    if accumulators:
        Thread(target=accumulators.shutdown, daemon=True).start()


def _check_master(master: str) -> None:
    """Spark itself would try for a minute, and then fail without naming the cause."""
    if not master.startswith("spark://"):
        return
    for address in master.removeprefix("spark://").rstrip("/").split(","):  # standby masters may be down
        host, _, port = address.rpartition(":")
        if not host or not port.isdecimal() or int(port) > 65535:
            raise InputError(f"{master}: write a standalone master as spark://HOST:PORT")
        with suppress(OSError, UnicodeError):
            socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
            return
    raise InputError(f"{master}: no Spark master answers there; check the address, and that it is running")


def _will_be_local(master: str | None) -> bool:
    """Before the JVM starts, a master that we were not given can only be looked for in Spark's settings."""
    if master:
        return is_local(master)
    settings = os.environ.get("PYSPARK_SUBMIT_ARGS", "")
    folder = os.environ.get("SPARK_CONF_DIR") or f"{os.environ.get('SPARK_HOME', '')}/conf"
    with suppress(OSError):
        settings += "\n" + Path(folder, "spark-defaults.conf").read_text("latin-1")
    return all(map(is_local, re.findall(r"(?m)(?:--master|^\s*spark\.master)[\s=]+(\S+)", settings)))


def is_local(master: str) -> bool:
    return re.fullmatch(r"local(\[.*)?", master) is not None


def _start_jvm(master: str | None) -> None:
    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    logging.getLogger().addHandler(logging.NullHandler())  # py4j logs a lost JVM's traceback to the root
    if "PYSPARK_GATEWAY_PORT" not in os.environ:  # under spark-submit the JVM is there before us
        java = find_java()
        if java is None:
            *others, last = java_versions()
            versions = f"{', '.join(others)} or {last}"
            raise InputError(
                f"Spark needs Java {versions}, and there is none; `medline-mm setup` installs it"
            )
        os.environ["JAVA_HOME"] = str(java)
        os.environ.setdefault("PYSPARK_DRIVER_PYTHON", sys.executable)
        if _will_be_local(master):  # Spark would look up the machine's own name, which may not resolve
            os.environ.setdefault("SPARK_LOCAL_IP", LOOPBACK)
            os.environ.setdefault("SPARK_LOCAL_HOSTNAME", LOOPBACK)
            os.environ.setdefault("SPARK_SUBMIT_OPTS", QUICK_JVM)
        os.environ.setdefault("SPARK_LAUNCHER_OPTS", QUICK_JVM)
    log = None if os.environ.get("MEDLINE_MM_SPARK_LOG") else subprocess.DEVNULL
    try:
        # A JVM that is interrupted as it starts never ends. In a thread, Ctrl-C lets the start finish.
        with ThreadPoolExecutor(1) as thread:
            gateway = SparkContext._gateway or thread.submit(launch_gateway, None, {"stderr": log}).result()
        SparkContext._ensure_initialized(gateway=gateway)
    except PySparkRuntimeError as error:
        raise InputError("Spark's Java process did not start; MEDLINE_MM_SPARK_LOG=WARN shows why") from error
    jvm: Any = SparkContext._jvm
    if not jvm.System.getProperty("log4j2.configurationFile"):
        # Spark loads its own settings when it first logs. Have that over with, silently, then load ours.
        jvm.org.apache.spark.SparkConf().initializeLogIfNecessary(False, True)
        log_context = jvm.org.apache.logging.log4j.LogManager.getRootLogger().getContext()
        log_context.setConfigLocation(jvm.java.net.URI(LOG_SETTINGS.as_uri()))


def _configuration(master: str | None) -> SparkConf:
    """Our defaults, under whatever was given to spark-submit."""
    configuration = SparkConf()
    master = master or configuration.get("spark.master") or "local[*]"
    if local := re.fullmatch(r"local(?:\[(\*|\d+)(,\s*\d+)?\])?", master):
        master = master if local[2] else f"local[{local[1] or 1},{TASK_ATTEMPTS}]"
        for key, value in LOCAL_DEFAULTS.items():
            configuration.setIfMissing(key, value)
        os.environ["PYSPARK_PYTHON"] = sys.executable
        if Path(pyspark.__file__).is_file():  # and not in a zip, as it is under spark-submit
            configuration.setIfMissing("spark.python.daemon.module", f"{__package__}.daemon")
    configuration.set("spark.ui.showConsoleProgress", "false")
    return configuration.setMaster(master).setAppName("medline-mm")
