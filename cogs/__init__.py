"""The slash commands, each with its buttons and their handlers. A handler calls the service, and shows the result."""
