"""The pictures. Sprites are drawn once and held as indexes into one palette; a table is only pasted together."""
