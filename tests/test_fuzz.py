"""Each of our parsers gives a value or our own error, whatever it is fed."""

import io
import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import cogs.admin
import cogs.blackjack  # noqa: F401 - The cogs declare the actions.
from bot.cli import config, env_file, jsonl
from bot.core import Card, InputError, replay
from bot.core.chips import parse_bet
from bot.core.proof import verify
from bot.discord_ui.routing import ACTIONS
from bot.service import settings
from bot.service.refusals import OutdatedButton
from tests.core.test_fairness import proved_round

NUMBERS = st.text("0123456789,. kKmeE-+_٣²\n", max_size=30) | st.text() | st.just("9" * 5_000)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text()
    | st.sampled_from(["AS", "hit", "7"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["bet", "decks", "secret", "x"]), inner)
    ),
    max_leaves=6,
)


@given(NUMBERS, st.integers(0, 10**7))
def test_bets(text, funds):
    with suppress(InputError):
        bet = parse_bet(text, funds_tenths=funds, minimum=10, maximum=10_000)
        assert bet == 0 or 10 <= bet <= min(10_000, funds / 10)


@given(st.text("AK1029SHsh♠ ", max_size=4) | JSON)
def test_cards(value):
    with suppress(InputError):
        assert 1 <= Card.parse(value).points <= 11


@given(st.sampled_from(sorted(ACTIONS)), st.lists(NUMBERS | st.integers().map(str), max_size=5))
def test_button_ids(action, values):
    with suppress(OutdatedButton):
        read = ACTIONS[action].values_in(":".join(["bj", action, *values]))
        assert all(abs(value) < 2**63 for value in read if isinstance(value, int))


@given(st.sampled_from([*settings.Settings.__match_args__, *settings.NUMBERS, "blackjack_pays"]), NUMBERS)
def test_settings(key, text):
    with suppress(OutdatedButton):
        changed = settings.Settings().changed({key: text}).settings
        assert changed.min_bet <= changed.max_bet
        assert settings.from_json(changed.to_json()) == changed


@given(st.data())
def test_records_with_one_part_replaced(data):
    record = node = proved_round()
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    with suppress(InputError):
        played = replay(record)
        assert replay(played) == played
    with suppress(InputError):
        if verify(record):  # What was replaced made no difference to the cards.
            assert [Card.parse(card) for card in record["cards"]] == list(map(Card.parse, proved_round()["cards"]))
        else:
            assert record["proof"] is None


@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()) | st.binary().map(b"\xff\xfe".__add__))
def test_json_lines(saved):
    assert all(isinstance(value, dict | InputError) for _, value in jsonl.read(io.BytesIO(saved)))


@given(
    st.binary()
    | st.lists(st.sampled_from([*config._KEYS, "=", '"', "'", "\n", "\\", " ", "#", "\0", "~", "x"]))
    .map("".join)
    .map(str.encode)
)
def test_env(saved):
    with suppress(config.ConfigError, env_file.BadEnvFile):
        assert config.from_values(env_file.parse_env(saved)).token.isascii()
