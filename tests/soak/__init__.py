"""A seeded simulation of the whole service, from the handlers down, on a clock of its own."""
