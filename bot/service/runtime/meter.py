"""What the bot counts about itself, for `/metrics`."""


class Meter:
    """A meter that counts nothing, for when metrics are off. `bot.cli.monitoring` has the one that does."""

    def answered(self, seconds: float) -> None:
        """An interaction has been dealt with, this long after Discord made it."""

    def refused(self, kind: str) -> None:
        """`kind` is the name of the refusal's class."""

    def dropped(self) -> None:
        """An interaction came too late to be answered."""

    def shed_picture(self) -> None:
        """An answer went without its picture, to keep up."""
