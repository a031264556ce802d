"""Every deadline on the way to answering an interaction, in the order in which they pass.

Discord takes a first answer for 3 seconds after it made the interaction, and none after that.
"""

# These two count only the time spent waiting behind a crowd.
DROP_PICTURE_SECONDS = 0.75  # The answer goes without its picture. That moves its buttons, so it is put off until now.
BUSY_SECONDS = 0.8  # The request is refused, and nothing changes.

# These count from when Discord made the interaction.
UNCLAIMED_SECONDS = 2.0  # A button that is not ours, and that no view has answered, is called outdated.
DEFER_SECONDS = 2.2  # If there is no answer yet, Discord is told that one is coming.
TOO_LATE_SECONDS = 2.5  # An interaction that only arrives now is ignored.
COMMIT_SECONDS = 2.85  # No change is saved that could not be answered.
TOKEN_SECONDS = 14 * 60  # The interaction can no longer edit its message. Discord allows 15 minutes.

# This counts from the start of any request to Discord, which could otherwise hang for five minutes.
REQUEST_SECONDS = 6
