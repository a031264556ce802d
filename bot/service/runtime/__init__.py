"""All of the service that is async: running transactions, timers, and work in the background."""
