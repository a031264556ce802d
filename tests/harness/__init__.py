"""What the tests run the bot in. Use the first that can show what you are testing.

club         A server on simcord. For what players see of a command or a button.
stories      The bot on a virtual clock, against `fake_discord`. For time, outages, rate limits and crossed edits.
wire         The bot as a real process, against a Discord on loopback. For signals, kills and presses at once.
browser      The demo in headless Chromium. For the demo itself. `tests/screens` is for how a screen looks.
postgres     A scratch PostgreSQL server.
support      Small builders that any test may use.
"""
