"""The words and pictures of leaderboards, stats and past rounds."""
