"""The ways to improve a board, and the first boards that they start from."""
