"""Sheets, plots and views of a puzzle. Import the module you need: some of them load Matplotlib."""
