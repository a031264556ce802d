"""What all betting shares: the options' types, suggestions as a bet is typed, and the buttons."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from discord.app_commands import Choice

from bot.core import InputError
from bot.discord_ui.caller import server_of
from bot.discord_ui.client import Interaction
from bot.discord_ui.controls import Item, button
from bot.present.amounts import in_plain_digits
from bot.present.labels import bet_suggestion, labels
from bot.present.language import Language, language_for
from bot.service.accounts import players
from bot.service.accounts.players import Funds
from bot.service.refusals import AmbiguousAmount
from bot.service.views import Offer
from bot.store import StoreUnavailable

GameName = Literal["casino", "endless", "simple"]


async def suggest_bets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The autocomplete of a `bet` option."""
    runner = interaction.client.services.runner
    try:
        funds = await runner.read(players.funds, server_of(interaction), interaction.user.id)
    except StoreUnavailable:
        return []
    choices = bet_choices(funds, typed, language_for(interaction.locale.value))
    return [Choice(name=label, value=value) for value, label in choices.items()]


def bet_choices(funds: Funds, typed: str, language: Language) -> dict[str, str]:
    """Bets that would be accepted, as value to label, starting with what has been typed."""
    typed, least = typed.partition("(")[0].strip().lower(), funds.settings.min_bet
    usual = [*(str(least * times) for times in (1, 5, 10, 25, 50, 100)), "half", "all", "0"]
    candidates = [each for each in usual if each.startswith(typed)] or usual
    choices = {}
    for text in [typed, *candidates] if typed else candidates:
        with suppress(InputError, AmbiguousAmount):
            bet = funds.settings.read_bet(in_plain_digits(text, language), funds.chips_tenths)
            choices[text] = bet_suggestion(text, bet, language)
    return choices


def bet_row(offer: Offer, language: Language, id_of_bet: Callable[[int], str], id_of_form: str) -> list[Item]:
    """Less, More and Bet…, where each can be used. More is always second, so that it can be tapped again and again."""
    words = labels(language)
    less = [button(words.less, id_of_bet(offer.less))] if offer.less else []
    more = [button(words.more, id_of_bet(offer.more))] if offer.more else []
    typed = button(words.bet, id_of_form)
    return [*less, *more, typed] if less else [typed, *more]
