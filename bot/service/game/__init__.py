"""Playing: solo hands, tables and tournaments, with their clocks."""
