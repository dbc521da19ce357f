import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    parser.add_argument("--output", metavar="FILE", help="the page to write (default: RUN/report.html)")


def run(arguments: argparse.Namespace) -> None:
    print(write_report(arguments.run, arguments.output))


def write_report(run_location: str, output: str | None = None) -> str:
    from medline_mm.reports.run_report import run_report
    from medline_mm.store.folder import creating
    from medline_mm.store.run_folder import RunFolder

    page = run_report(RunFolder(run_location))
    output = output or f"{run_location.rstrip('/')}/report.html"
    with creating(output) as stream:
        stream.write(page.encode())
    return output
