"""Turn a word list into a skeleton crossword."""
