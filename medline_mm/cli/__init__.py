"""The `medline-mm` command.

`main` finds the chosen module of `commands`, which reads its `options`, calls the package, and hands the
result to `printing`.
"""
