"""The options of every command that starts Spark."""

import argparse


def add_spark_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--master", help="Spark's master, such as local[2] (default: every core here)")
