"""What a server's admins see."""

from dataclasses import replace
from typing import Any

from bot.coach.edge import house_edge
from bot.core import Mode, Rules
from bot.core.chips import format_chips
from bot.present import words
from bot.present.guides import edge_words
from bot.present.page import Page, Tone, paragraphs
from bot.service.admin import LONGEST_REASON, LogPage
from bot.service.settings import Settings
from bot.store.ledger import AdminEntry


def on_off(value: bool) -> str:
    return "on" if value else "off"


def other_payout(rules: Rules) -> str:
    return "6:5" if rules.blackjack_pays == "3:2" else "3:2"


def settings_page(settings: Settings) -> Page:
    rules = settings.rules

    def edge_with(**change: Any) -> str:
        return f"{house_edge(Mode.CASINO, replace(rules, **change)):.2%}"

    def switch(label: str, key: str) -> str:
        value = settings.value(key)
        return f"{label}: **{on_off(value)}** · {on_off(not value)} → {edge_with(**{key: not value})}"

    house = [
        f"**Casino house edge: {edge_words(Mode.CASINO, rules)}**",
        "*Each arrow gives the edge after that change. Below 0 favours the player.*",
        f"Decks: **{rules.decks}** · one → {edge_with(decks=1)} · eight → {edge_with(decks=8)}",
        f"Blackjack pays: **{rules.blackjack_pays}** · {other_payout(rules)} → "
        f"{edge_with(blackjack_pays=other_payout(rules))}",
        switch("Dealer hits soft 17", "dealer_hits_soft_17"),
        switch("Double after split", "double_after_split"),
        switch("Surrender", "surrender"),
    ]
    table = [
        f"Default game: **{settings.mode}**",
        f"Bets: **{settings.min_bet:,}** to **{settings.max_bet:,}** {words.safe(settings.chip_name)}",
        f"Players start with **{settings.starting_chips:,}**, and get **{settings.daily_chips:,}** a day",
        f"Clocks: solo **{words.duration(settings.solo_seconds)}**, "
        f"lobby **{words.duration(settings.lobby_seconds)}**, "
        f"turn **{words.duration(settings.turn_seconds)}**",
        f"Rounds a day: **{f'{settings.rounds_per_day:,}' if settings.rounds_per_day else 'no cap'}**",
        f"Hints: **{on_off(settings.hints)}** · Pictures: **{on_off(settings.pictures)}**",
        f"Channels: {_listed('<#{}>', settings.channels)} · Roles: {_listed('<@&{}>', settings.roles)}",
    ]
    footer = f"Season {settings.season} · Changes apply from the next deal. Open rounds keep their rules."
    return Page("Casino settings", paragraphs(house, table), footer)


def _listed(mention: str, ids: tuple[int, ...], most: int = 8) -> str:
    more = f" and {len(ids) - most} more" if len(ids) > most else ""
    return " ".join(mention.format(each) for each in ids[:most]) + more if ids else "**all**"


def log_line(entry: AdminEntry) -> str:
    admin, player = words.name(entry.admin_name), words.name(entry.player_name or "")
    if entry.kind != "chips":
        return f"{admin} started a new season." if entry.kind == "season" else f"{admin} started {player} afresh."
    amount, after = format_chips(abs(entry.amount_tenths)), entry.balance_tenths
    deed = f"gave {amount} to" if entry.amount_tenths > 0 else f"took {amount} from"
    reason = f" Reason: {words.safe(entry.reason, LONGEST_REASON)}" if entry.reason.strip() else ""
    return f"{admin} {deed} {player} ({format_chips(after - entry.amount_tenths)} → {format_chips(after)}).{reason}"


def grant_page(entry: AdminEntry) -> Page:
    return Page("Done", log_line(entry), "Recorded in /blackjack-admin log.")


def log_page(log: LogPage) -> Page:
    lines = [f"{words.when(entry.at, 'f')} · {log_line(entry)}" for entry in log.entries]
    return Page("Admin log", "\n".join(lines) or "No chips have been given or taken here.", f"Page {log.page + 1}")


def reset_question(name: str | None, settings: Settings) -> Page:
    who = "Everyone" if name is None else words.name(name)
    body = (
        f"{who} goes back to {words.chips(settings.starting_chips * 10, settings)}, with no score. "
        "Open rounds are first "
        "played out by the idle rule, and past rounds stay in the history. **It cannot be undone.**"
    )
    return Page("Start a new season?" if name is None else "Start this player afresh?", body, tone=Tone.LOSS)


def season_begun(settings: Settings) -> Page:
    return Page(
        f"Season {settings.season} has begun", f"Everyone has {words.chips(settings.starting_chips * 10, settings)}."
    )


def player_reset(complete: bool) -> Page:
    if complete:
        return Page("Done", "That player has started afresh.")
    return Page("Nearly done", "That player has a seat in a shared round, and starts afresh as soon as it ends.")
