"""`spark-submit jobs/relate.py ARGS` is `medline-mm relate ARGS`."""

from medline_mm.cli.main import main

if __name__ == "__main__":
    main("relate")
