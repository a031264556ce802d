"""SQLite: the connections, the file and its migrations."""
