"""Exact odds, reviews and simulation. NumPy is imported only by the modules that calculate."""
