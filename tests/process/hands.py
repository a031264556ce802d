"""Playing real, unstacked deals over the wire."""

from tests.harness.wire.standin import buttons_of


async def open_hand(discord, seat, **options):
    """The message of a hand that waits for Hit or Stay."""
    while True:
        message = (await discord.slash(seat, "blackjack start", mode="endless", **options)).reply
        if "Hit" in buttons_of(message):
            return message
