"""A tour of every screen, one module for each subject. `make screens` draws what the tours see onto sheets."""
