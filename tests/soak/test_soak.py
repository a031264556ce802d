from dataclasses import replace

import pytest

from bot.core import Round
from bot.service import live_round
from bot.store import ledger
from bot.store.sqlite.connection import commit_together
from tests.soak import fakes
from tests.soak.simulation import Broken, run_episode


@pytest.mark.parametrize("seed", range(8))
def test_a_short_run_keeps_every_promise(seed):
    assert run_episode(seed, 500).rounds > 10


def test_a_seed_repeats_its_run():
    assert run_episode(3, 200).cards == run_episode(3, 200).cards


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
    def careless(db, works):
        db.rollback = db.commit
        return commit_together(db, works)

    monkeypatch.setattr(fakes, "commit_together", careless)


def forget_to_settle(monkeypatch):
    monkeypatch.setattr(live_round.Game, "_settle", lambda _: None)


@pytest.mark.parametrize(
    ("plant", "promise"),
    [
        (overpay, "chips are conserved"),
        (show_the_hole_card, "no hidden card"),
        (commit_half_a_transaction, "conserved|exactly once|has a clock"),
        (forget_to_settle, "settles exactly once"),
    ],
)
def test_a_planted_fault_is_caught_with_its_seed(monkeypatch, plant, promise):
    plant(monkeypatch)
    with pytest.raises(Broken, match=rf"Seed \d+, step \d+. Broken: .*({promise})"):
        for seed in range(1, 9):
            run_episode(seed, 300)
