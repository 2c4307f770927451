"""The compiled kernels, the index of words that they search, and the Python that drives them."""
