"""The pictures. Sprites are drawn once, large, then scaled down onto one palette; a table is only pasted together."""
