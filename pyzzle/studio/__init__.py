"""The local web page behind `pyzzle studio`. Its addresses and JSON are private and may change."""
