"""The words and pictures that teach: hints, the chart, drills, the challenge, rules and help."""
