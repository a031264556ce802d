"""Looking back: leaderboards, a player's record and their past rounds."""
