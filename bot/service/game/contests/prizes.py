"""A tournament's money and places: the pool, paying it out, and giving buy-ins back."""

from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.service.accounts import champions
from bot.service.accounts.wallets import Wallet
from bot.service.context import Tx
from bot.store import accounts, ledger
from bot.store.podiums import Contest, Placed
from bot.store.tournaments import Entrant, Tournament


def pool_tenths(placed: list[Entrant], everyone: list[Entrant], buy_in: int) -> int:
    return (len(placed) + sum(each.disqualified for each in everyone)) * in_tenths(buy_in)


def results(placed: list[Entrant], everyone: list[Entrant], buy_in: int) -> dict[int, tuple[int, int]]:
    """The place and the prize in tenths of each of the `placed`, by account."""
    sums = [each.sum_tenths for each in placed]
    won = zip(rules.places(sums), rules.prizes(sums, pool_tenths(placed, everyone, buy_in)), strict=True)
    return {entrant.account: result for entrant, result in zip(placed, won, strict=True)}


def pay(tx: Tx, row: Tournament, placed: list[Entrant], everyone: list[Entrant]) -> None:
    """Share the pool among the `placed`. Any other gets their buy-in back, unless it is forfeit to the pool."""
    won, podium = results(placed, everyone, row.buy_in), []
    for entrant in everyone:
        entrant.disqualified &= bool(placed)
        place, prize = entrant.place, entrant.prize_tenths = won.get(entrant.account, (None, 0))
        if not (place or entrant.disqualified):
            return_buy_in(tx, row, entrant)
        elif row.buy_in:
            ledger.post(tx.db, tx.now, entrant.account, "prize", prize, -in_tenths(row.buy_in))
        if place:
            podium.append(Placed(place, entrant.account, entrant.name, entrant.stack_tenths, prize))
    podium.sort(key=lambda each: each.place)
    champions.keep(tx, row.guild, Contest.TOURNAMENT, row.id, tx.now, podium, len(placed), row.id)


def return_buy_in(tx: Tx, row: Tournament, entrant: Entrant) -> None:
    Wallet.of(accounts.get(tx.db, entrant.account)).stake(tx, -in_tenths(row.buy_in))
