"""`python -m pyzzle` is the `pyzzle` command."""

from pyzzle.cli import main

main()
