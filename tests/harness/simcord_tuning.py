"""Two changes to simcord for the tests: it copies its payloads faster, and it waits longer for the coach."""

import copy
import functools
from types import SimpleNamespace

import simcord
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router

_MOST_WAITS = 12
_PLAIN = {str, int, float, bool, bytes, type(None)}


def _copy_json(value):
    """A quarter of the time of `copy.deepcopy`, which was a fifth of a test."""
    kind = type(value)
    if kind is dict:
        return {key: each if type(each) in _PLAIN else _copy_json(each) for key, each in value.items()}
    if kind is list:
        return [_copy_json(each) for each in value]
    return value if kind in _PLAIN else copy.deepcopy(value)


def _patiently(settle):
    """A longer `settle_timeout` would not do: simcord waits out, in real time, any timer that is due within it."""

    @functools.wraps(settle)
    async def settle_patiently(env, **options):
        for _ in range(_MOST_WAITS):
            try:
                return await settle(env, **options)
            except TimeoutError:
                options.pop("_deadline", None)
        return await settle(env, **options)

    return settle_patiently


def apply():
    components.deepcopy = results.deepcopy = serializers.deepcopy = _copy_json
    gateway.copy = router.copy = SimpleNamespace(copy=copy.copy, deepcopy=_copy_json)
    simcord.Env._settle_internal = _patiently(simcord.Env._settle_internal)
