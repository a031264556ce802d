"""The store on SQLite: the connections, the file, its migrations and its backups."""
