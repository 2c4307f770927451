"""Every option, declared once. These modules load no heavy library, so that `pyzzle --help` starts at once."""
