"""What a local Spark starts its Python workers from, in place of `pyspark.daemon`.

Spark puts zipped copies of its modules first on the path. They hold no bytecode, and every task lists their
contents anew, so the installed modules serve better.
"""

import runpy
import sys

if __name__ == "__main__":
    for archive in [path for path in sys.path if path.endswith((".zip", ".jar"))]:
        sys.path.remove(archive)
        sys.path_importer_cache.pop(archive, None)
    runpy.run_module("pyspark.daemon", run_name="__main__")
