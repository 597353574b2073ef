"""The Numba kernels, and the memory that they share with Python. docs/search.md is the tour.

Python imports `constants`, `layout`, `scratch` and `shares`. Only the compiler imports the rest.
"""
