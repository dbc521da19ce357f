"""Making one line of a failure in Spark."""

import re

from py4j.protocol import Py4JError

PYTHON_ADVICE = "point PYSPARK_PYTHON at a Python like the driver's, with medline-mm's dependencies"
EXECUTOR_FAULTS = {
    r"different version: \(?([\d.]+).*? driver:? ([\d.]*\d)": "an executor has Python {}, the driver {}",
    r"No module named '?([\w.]+)": "an executor's Python lacks {}",
    r'Cannot run program "([^"]+)"': "an executor cannot start {}",
}


def cause_of(error: Exception) -> str:
    """The line that says what went wrong, out of a Java and a Python traceback."""
    try:
        trace = str(error)
    except (Py4JError, ConnectionError):  # a Java exception fetches its text from the JVM
        trace = ""
    for pattern, fault in EXECUTOR_FAULTS.items():
        if found := re.search(pattern, trace):
            return f"{fault.format(*found.groups())}; {PYTHON_ADVICE}"
    if "Traceback (most recent call last)" in trace:
        python_part = trace.split("\n\tat ")[0]
        return re.findall(r"^[\w.]+(?::.*)?$", python_part, re.MULTILINE)[-1].rstrip(".")
    causes = re.findall(r"(?:Exception|Error): (.+)", trace)
    return causes[0].rstrip(".")[:300] if causes else "Spark's Java process has gone"
