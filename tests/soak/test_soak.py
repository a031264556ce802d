from dataclasses import replace

import pytest

from bot.core import Round
from bot.discord_ui import deadlines, dispatcher
from bot.discord_ui.delivery import http_trace, message_sync, requests
from bot.service.game import clocks, live_round, solo_session
from bot.service.game.live_tournament import LiveTournament
from bot.service.run import Run
from bot.service.runtime.connectivity import Connectivity
from bot.service.runtime.discord_clock import DiscordClock
from bot.service.runtime.timekeeper import Timekeeper
from bot.store import ledger, rounds
from bot.store.sqlite.transactions import commit_together
from tests.harness import virtual
from tests.soak.simulation import Broken, run_episode


@pytest.mark.parametrize("seed", range(5))
def test_a_short_run_keeps_every_promise(seed):
    assert run_episode(seed, 500).rounds > 10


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
    monkeypatch.setattr("tests.soak.simulation.TROUBLES", ("copy", "lose disk"))
    monkeypatch.setattr(Run, "secret", lambda _, salt: salt)


def draw_on_whatever_was_pressed(monkeypatch):
    view = solo_session.view
    monkeypatch.setattr(solo_session, "view", lambda *args: replace(view(*args), private=False))


def pay_a_prize_twice(monkeypatch):
    pay = LiveTournament._pay
    monkeypatch.setattr(
        LiveTournament,
        "_pay",
        lambda each, placed: (pay(each, placed), each.entrants and each.row.buy_in and extra(each)),
    )

    def extra(tournament):
        ledger.post(tournament.tx.db, 0, tournament.entrants[0].account, "prize", 10)


def run_tournaments_through_outages(monkeypatch):
    keep_time = LiveTournament.keep_time
    monkeypatch.setattr(LiveTournament, "keep_time", lambda each, _: keep_time(each, 0))


def trust_a_silent_gateway(monkeypatch):
    async def always(*_):
        return True

    monkeypatch.setattr("tests.soak.simulation.TROUBLES", ("cut gateway",))
    monkeypatch.setattr(Connectivity, "confirm_gateway", always)


def cancel_requests_as_they_wait(monkeypatch):
    monkeypatch.setattr("tests.soak.simulation.TROUBLES", ("delete",))  # A restart would unlock discord.py.
    monkeypatch.setattr(requests.Request, "note_answer", lambda *_: None)


def ignore_a_ban(monkeypatch):
    monkeypatch.setattr("tests.soak.simulation.TROUBLES", ("ban",))
    monkeypatch.setattr(http_trace.HttpTrace, "is_banned", False)


def let_edits_cross(monkeypatch):
    monkeypatch.setattr(message_sync, "_older_on_its_way", lambda _: False)


@pytest.mark.parametrize(
    ("plant", "promise"),
    [
        (overpay, "chips are conserved"),
        (show_the_hole_card, "no hidden card"),
        (commit_half_a_transaction, "conserved|exactly once|has a clock|nothing unexpected"),
        (forget_to_settle, "settles exactly once"),
        (serve_late_interactions, "too late"),
        (serve_replays, "comes twice"),
        (start_clocks_unseen, "was on screen"),
        (count_time_on_a_silent_link, "while the link works"),
        (go_by_the_hosts_clock, "Discord's time"),
        (count_rounds_from_one, "only on its own round"),
        (keep_a_copys_secrets, "no revealed secret deals"),
        (draw_on_whatever_was_pressed, "no private hand is on a public message"),
        (pay_a_prize_twice, "conserved|prizes in the ledger"),
        (run_tournaments_through_outages, "tournament's clock"),
        (trust_a_silent_gateway, "while the link works"),
        (cancel_requests_as_they_wait, "so do our requests"),
        (ignore_a_ban, "banned"),
        (let_edits_cross, "older screen"),
    ],
)
def test_a_planted_fault_is_caught_with_its_seed(monkeypatch, plant, promise):
    plant(monkeypatch)
    with pytest.raises(Broken, match=rf"Seed \d+, step \d+. Broken: .*({promise})"):
        for seed in range(1, 60):
            run_episode(seed, 300)
