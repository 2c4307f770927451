"""The grid, its rules, its objectives and its history."""
