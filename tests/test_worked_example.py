"""The command that docs/architecture.md teaches works as it is printed."""

import re
import sys
from types import ModuleType

from discord.ext import commands

from bot.discord_ui.routing import ACTIONS
from cogs.descriptions import TEXT
from tests.harness.support import ROOT


async def test_the_command_and_its_button_pass_their_own_test(club, monkeypatch):
    page, modules = (ROOT / "docs" / "architecture.md").read_text(), []
    monkeypatch.setitem(TEXT, *re.search(r'`"(\w+)": say\("(.+?)"\)`', page).groups())
    monkeypatch.setattr("bot.discord_ui.routing.ACTIONS", dict(ACTIONS))
    for path, code in re.findall(r"```python\n# (\S+)\.py\n(.*?)```", page, re.S):
        modules.append(ModuleType(path.replace("/", ".")))
        monkeypatch.setitem(sys.modules, modules[-1].__name__, modules[-1])
        exec(code, vars(modules[-1]))
    *_, cog, tests = modules

    class Extended(cog.AffordCommands, commands.GroupCog, group_name="blackjack"): ...

    await club.env.bot.add_cog(Extended(), override=True)
    await club.env.bot.tree.sync()
    await tests.test_it_counts_bets(club)
