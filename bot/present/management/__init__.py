"""The words that admins see."""
