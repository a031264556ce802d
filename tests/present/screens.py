"""Views to look at: the everyday ones and the worst cases."""

import cogs.blackjack  # noqa: F401 - It registers each game's buttons.
from bot.core import Mode, legal_moves
from bot.discord_ui.game_buttons import game_buttons
from bot.service.settings import Settings
from bot.service.views import (
    Address,
    Clock,
    Contender,
    EntrantView,
    LobbyView,
    Offer,
    Play,
    Player,
    Rival,
    SoloHandView,
    SoloResultView,
    Stage,
    TableRoundView,
    TournamentView,
)
from bot.store import Lock
from tests.harness.support import played

NAMES = ("Ann", "Bartholomew the Magnificent", "李明", "Dev", "Eve", "Finn", "Gia")


def view_of(state, names=NAMES, settings=Settings()):  # noqa: B008 - It is frozen.
    players = tuple(
        Player(name, seat.bet, 10_000 + 100 * seat.bet, (12, 9, 1))
        for name, seat in zip(names, state.seats, strict=False)
    )
    play = Play(
        id=1,
        step=len(state.moves),
        round=state.view(),
        players=players,
        moves=legal_moves(state),
        events=state.events,
        commitment="0" * 64,
    )
    common = {
        "address": Address(1, Lock(), session=1, message=1),
        "revision": 1,
        "settings": settings,
        "mode": state.mode,
    }
    clock = Clock(30, 1_800_000_000)
    if len(players) > 1:
        table = common | {"table": 1, "lobby": 1, "clock": clock}
        if state.finished:
            return LobbyView(**table, last=play, host="Ann")
        return TableRoundView(**table, play=play)
    if state.finished:
        offer = Offer(bet=players[0].bet, limit=None, less=10, more=5_000)
        return SoloResultView(**common, play=play, offer=offer)
    return SoloHandView(**common, play=play, clock=clock)


def screen(cards, moves="", bets=(100,), *, names=NAMES, mode="casino", **rules):
    return view_of(played(cards, moves, bets, mode, **rules), names)


def play_of(view):
    return view.last if isinstance(view, LobbyView) else view.play


def seven_splits(hits, last_stays, **options):
    """Every seat splits twos to four hands, and each hand takes `hits` aces."""
    cards = "2S " * 7 + "6D " + "2H " * 7 + "10C " + ("2D 2C " + ("10S " + "AH " * hits) * 4) * 7 + "5S"
    moves = ("split " * 3 + ("hit " * hits + "stay ") * 4) * 7
    return screen(
        cards,
        moves if last_stays else moves.removesuffix("stay "),
        **{"bets": (10, 250, 1_000, 50, 0, 10_000, 25)} | options,
    )


SOLO = {
    "open": screen("AS QD 7H 5C"),
    "won": screen("KS QH JD 6C 10S", "stay"),
    "numbers": screen("11 10 8 2 7", "stay", (0,), mode="simple"),
    "four hands": screen("8S 6D 8H 10C 8D 8C 3S 10D 8S 10H", "split split split double stay"),
    "twelve cards": screen("AS 7D AH KC AD AC AS AH 6D AS AH AD AC 2S", "hit " * 10),
    "twenty-one cards": screen("AS 2D AH 2C " + "AD " * 32, "hit " * 19, (10**9,), mode="endless", names=["W" * 32]),
    "four long hands": screen(
        "2S 6D 2H 10C 2D 2C " + ("10S " + "AH " * 8) * 4 + "5S", "split " * 3 + ("hit " * 8 + "stay ") * 4
    ),
}
TABLES = {
    "insurance": screen("KS 5H AD 9D QH 6C", bets=(10, 250)),
    "seven splitting": seven_splits(2, last_stays=False),
    "seven finished": seven_splits(8, last_stays=True, bets=(10**9,) * 7, names=["*_" * 16] * 7),
    "seven emoji": seven_splits(8, last_stays=True, bets=(10**9,) * 7, names=["😀" * 32] * 7),
}

AWKWARD = "*_" * 16


def tournament(stage):
    contenders = tuple(Contender(AWKWARD, 1 + n // 2 * 2, 1_234_565, 50, 10**10) for n in range(100))
    return TournamentView(
        address=Address(1, Lock()),
        revision=1,
        settings=Settings(),
        mode=Mode.CASINO,
        id=2**62,
        stage=stage,
        hands=50,
        minutes=60,
        buy_in=10**9,
        opener=AWKWARD,
        pool_tenths=10**12,
        clock=Clock(600, 1_800_000_000),
        contenders=contenders,
    )


def entrant(solo, stage=Stage.PLAY):
    """With no `solo` hand, before the first deal."""
    return EntrantView(
        address=Address(1, Lock()),
        revision=1,
        settings=Settings(hints=False),
        mode=Mode.CASINO,
        tournament=2**62,
        account=1,
        stage=stage,
        hands=50,
        played=1,
        entrants=100,
        buy_in=10**9,
        clock=Clock(600, 1_800_000_000),
        own=Contender("Ann", 100, 1_234_565, 49 if stage is Stage.PLAY else 0, 10**10),
        play=solo and solo.play,
        offer=Offer(bet=100, limit=None, less=50, more=250) if stage is Stage.PLAY else None,
        rival=Rival(AWKWARD, 1_234_565),
    )


TOURNAMENTS = {
    **{stage.name: tournament(stage) for stage in Stage},
    "before the deal": entrant(None),
    "in a hand": entrant(SOLO["open"]),
    "between hands": entrant(SOLO["four long hands"]),
    "placed": entrant(SOLO["won"], Stage.OVER),
}


def buttons_of(view, language):
    return game_buttons(view, language)
