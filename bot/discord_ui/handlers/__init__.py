"""What each command, button and form does: call the service, and answer."""
