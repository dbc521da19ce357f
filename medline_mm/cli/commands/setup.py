import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none."""


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.pipeline.compilation import compile_shipped_models
    from medline_mm.support.installer import ensure_java

    print(f"Java is ready: {ensure_java()}")
    compile_shipped_models()
    print("The models are ready.")
