"""Teaching: grading finished rounds, drills and the daily challenge."""
