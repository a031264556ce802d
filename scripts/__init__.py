"""Commands that make the generated files in this repository."""
