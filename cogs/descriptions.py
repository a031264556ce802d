"""The descriptions of commands and options, in English. The translator finds the other languages from these."""

from bot.present.commands import descriptions
from bot.present.language import ENGLISH

TEXT = descriptions(ENGLISH)
