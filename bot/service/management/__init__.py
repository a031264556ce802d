"""Running a casino: what admins and hosts do, and a player's breaks and deletion."""
