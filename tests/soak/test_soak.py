from dataclasses import replace

import pytest

from bot.core import Round
from bot.discord_ui import deadlines, dispatcher
from bot.discord_ui.delivery import http_trace, message_sync, requests
from bot.service.game import clocks, live_round, solo_session
from bot.service.game.contests import cup, cup_closing, prizes
from bot.service.game.contests.live_tournament import LiveTournament
from bot.service.run import Run
from bot.service.runtime.connectivity import Connectivity
from bot.service.runtime.discord_clock import DiscordClock
from bot.service.runtime.timekeeper import Timekeeper
from bot.store import activity, announcements, ledger, rounds
from bot.store.sqlite.transactions import commit_together
from tests.harness import virtual
from tests.harness.support import mostly_slow
from tests.soak.simulation import PLACES, Broken, Mix, run_episode

# Each planted fault is looked for in a mix of little else, which meets it with most seeds.
SOLO = Mix(people=2, commands=("start",), trouble_share=0, discord_failure_rates=(0,), places=((1, 10),))
_IN_PLAY = "SELECT 1 FROM seats JOIN rounds r ON r.id = round WHERE tournament IS NOT NULL AND finished IS NULL"
TOURNAMENTS = replace(SOLO, commands=("tournament",), trouble_when=_IN_PLAY)
CUPS = replace(SOLO, people=3, commands=("cup",))


WEEKS = replace(SOLO, commands=("admin channel", "admin schedule"))


def troubled(mix, *troubles):
    return replace(mix, troubles=troubles, trouble_share=0.15)


@pytest.mark.parametrize("seed", mostly_slow(range(5), quick=2))
def test_a_short_run_keeps_every_promise(seed):
    assert run_episode(seed, 500).rounds > 10


def test_duels_keep_every_promise_in_a_server_and_where_the_bot_is_absent():
    mix = Mix(
        people=4, commands=("duel",), troubles=("crash", "silence"), trouble_share=0.01, places=(PLACES[0], PLACES[-1])
    )
    assert run_episode(1, 400, mix).duels > 0


def test_weeks_run_themselves_through_trouble():
    troubles = ("something is due", "away when due") * 2 + ("crash", "silence", "host clock", "lock")
    mix = replace(troubled(WEEKS, *troubles), places=((1, 10), (1, 11)), discord_failure_rates=(0.1,))
    run = run_episode(2, 200, mix)
    assert run.recaps and run.game_nights


def test_cups_close_through_kills_and_leavers():
    mix = replace(CUPS, people=5, commands=("cup", "forget", "admin bar", "admin unbar"), trouble_share=0.03)
    assert run_episode(4, 300, replace(mix, troubles=("crash", "end of the week"))).cups


@pytest.mark.slow
def test_a_seed_repeats_its_run():
    assert run_episode(3, 200).secrets == run_episode(3, 200).secrets


def overpay(monkeypatch):
    post = ledger.post
    monkeypatch.setattr(
        ledger,
        "post",
        lambda db, now, account, kind, chips, *rest: post(db, now, account, kind, chips + (kind == "payout"), *rest),
    )


def show_the_hole_card(monkeypatch):
    view = Round.view
    monkeypatch.setattr(Round, "view", lambda state: replace(view(state), dealer=state.dealer))


def commit_half_a_transaction(monkeypatch):
    def careless(db, jobs):
        db.rollback = db.commit
        return commit_together(db, jobs)

    monkeypatch.setattr(virtual, "commit_together", careless)


def forget_to_settle(monkeypatch):
    monkeypatch.setattr(live_round.LiveRound, "_settle", lambda _: None)


def serve_late_interactions(monkeypatch):
    monkeypatch.setattr(deadlines, "TOO_LATE_SECONDS", 60)


def serve_replays(monkeypatch):
    monkeypatch.setattr(dispatcher.Dispatcher, "_is_replayed", lambda *_: False)


def start_clocks_unseen(monkeypatch):
    monkeypatch.setattr(clocks, "wait", lambda tx, session, _: clocks.run(session, tx.now))


def count_time_on_a_silent_link(monkeypatch):
    monkeypatch.setattr(Timekeeper, "note_outage", lambda _: None)


def go_by_the_hosts_clock(monkeypatch):
    monkeypatch.setattr(DiscordClock, "now", lambda clock: clock._host_time())


def count_rounds_from_one(monkeypatch):
    insert = rounds.insert
    monkeypatch.setattr(rounds, "insert", lambda db, row, lowest_id: insert(db, row, 1))


def keep_a_copys_secrets(monkeypatch):
    monkeypatch.setattr(Run, "secret", lambda _, salt: salt)


def draw_on_whatever_was_pressed(monkeypatch):
    view = solo_session.view
    monkeypatch.setattr(solo_session, "view", lambda *args: replace(view(*args), private=False))


def pay_a_prize_twice(monkeypatch):
    pay = prizes.pay

    def and_more(tx, row, placed, everyone):
        pay(tx, row, placed, everyone)
        if everyone:
            ledger.post(tx.db, 0, everyone[0].account, "prize", 10)

    monkeypatch.setattr(prizes, "pay", and_more)


def run_tournaments_through_outages(monkeypatch):
    keep_time = LiveTournament.keep_time
    monkeypatch.setattr(LiveTournament, "keep_time", lambda each, _: keep_time(each, 0))


def give_the_forgotten_another_try(monkeypatch):
    monkeypatch.setattr(cup, "_check_may_begin", lambda *_: None)


def start_each_steps_places_afresh(monkeypatch):
    with_places = cup_closing.with_places
    monkeypatch.setattr(cup_closing, "PLACES_A_STEP", 1)
    monkeypatch.setattr(cup_closing, "with_places", lambda tries, *_: with_places(tries))


def forget_what_was_posted(monkeypatch):
    monkeypatch.setattr(announcements, "advance", lambda *_: True)


def open_game_night_however_late(monkeypatch):
    monkeypatch.setattr("bot.core.tournament.NIGHT_LATEST_SECONDS", 86_400)


def recap_an_empty_week(monkeypatch):
    monkeypatch.setattr(activity, "players_in_week", lambda *_: 1)


def trust_a_silent_gateway(monkeypatch):
    async def always(*_):
        return True

    monkeypatch.setattr(Connectivity, "confirm_gateway", always)


def cancel_requests_as_they_wait(monkeypatch):
    monkeypatch.setattr(requests.Request, "note_answer", lambda *_: None)


def ignore_a_ban(monkeypatch):
    monkeypatch.setattr(http_trace.HttpTrace, "is_banned", False)


def let_edits_cross(monkeypatch):
    monkeypatch.setattr(message_sync, "_older_on_its_way", lambda _: False)


@pytest.mark.parametrize(
    ("plant", "mix", "promise"),
    mostly_slow(
        [
            (overpay, SOLO, "chips are conserved"),
            (show_the_hole_card, SOLO, "no hidden card"),
            (
                commit_half_a_transaction,
                SOLO,
                "conserved|sum of its rounds|exactly once|has a clock|nothing unexpected",
            ),
            (forget_to_settle, SOLO, "settles exactly once"),
            (serve_late_interactions, SOLO, "too late"),
            (serve_replays, replace(SOLO, repeat_share=0.3), "comes twice"),
            (start_clocks_unseen, replace(SOLO, people=12, discord_failure_rates=(0.4,)), "was on screen"),
            (count_time_on_a_silent_link, troubled(SOLO, "silence"), "while the link works"),
            (go_by_the_hosts_clock, troubled(SOLO, "host clock"), "Discord's time"),
            (count_rounds_from_one, troubled(SOLO, "lose disk"), "only on its own round"),
            (keep_a_copys_secrets, troubled(SOLO, "copy", "lose disk"), "no revealed secret deals"),
            (draw_on_whatever_was_pressed, replace(SOLO, people=1), "no private hand is on a public message"),
            (pay_a_prize_twice, TOURNAMENTS, "conserved|prizes in the ledger"),
            (
                run_tournaments_through_outages,
                replace(TOURNAMENTS, troubles=("silence",), trouble_share=0.6),
                "tournament's clock",
            ),
            (give_the_forgotten_another_try, replace(CUPS, people=1, commands=("cup", "forget")), "one try"),
            (start_each_steps_places_afresh, CUPS, "places"),
            (forget_what_was_posted, troubled(WEEKS, "crash"), "posted once|everything ends .announcements"),
            (open_game_night_however_late, troubled(WEEKS, "away when due"), "to 10 after"),
            (recap_an_empty_week, troubled(WEEKS, "something is due"), "if somebody played"),
            (trust_a_silent_gateway, troubled(SOLO, "cut gateway"), "while the link works"),
            (cancel_requests_as_they_wait, replace(SOLO, discord_failure_rates=(0.5,)), "so do our requests"),
            (ignore_a_ban, troubled(SOLO, "ban"), "banned"),
            (let_edits_cross, replace(SOLO, people=1, discord_failure_rates=(0.3,)), "older screen"),
        ],
        quick=6,
    ),
)
def test_a_planted_fault_is_caught_with_its_seed(monkeypatch, plant, mix, promise):
    plant(monkeypatch)
    with pytest.raises(Broken, match=rf"Seed \d+, step \d+. Broken: .*({promise})"):
        for seed in range(2, 40):  # Below 40, no episode draws pictures.
            run_episode(seed, 150, mix)
