"""Our thin helper over simcord: a server with a channel, and people who see only what a player would."""

from importlib import import_module
from types import SimpleNamespace

import discord
from simcord import ResponseMessage

from bot.discord_ui.client import BlackjackBot, host_time
from bot.present.house_rules import preset_names
from bot.present.language import ENGLISH
from bot.present.management.setting_names import setting_names
from bot.present.management.settings_panel import KEYS, Panel, page_titles
from bot.present.markup import AS_TEXT
from bot.service.runtime.environment import simulated_environment
from tests.harness.support import exported
from tests.harness.wire.standin import READING_SECONDS, buttons_of, deal_among, text_of, walk


class QuickBot(BlackjackBot):
    """The bot, without two slow steps of its start: importing the cogs anew, and translating every command."""

    async def load_extension(self, name):
        await import_module(name).setup(self)
        await self.tree.set_translator(None)


PRESET_KEYS = {name: key for key, name in preset_names(ENGLISH).items()}
SETTING_KEYS = {name: key for key, name in setting_names(ENGLISH).items()}


def make_bot(database, stacker, kind=QuickBot):
    bot = kind(database, environment=simulated_environment(host_time, make_shoe=stacker))
    bot.shard_count = 1
    return bot


def text_in(message):
    embeds = [each.to_dict() for each in message.embeds]
    return text_of({"content": message.content, "embeds": embeds}).replace(AS_TEXT, "")


class Seen:
    """The answer to one interaction. Its message is live, and shows later edits."""

    def __init__(self, result):
        assert result.acknowledged
        self.result, self.message, self.private = result, result.response, result.ephemeral

    @property
    def text(self):
        return text_in(self.message)

    @staticmethod
    def names_of(label):
        """What a test calls a button. A tour in another language replaces this."""
        return [label]

    @property
    def ids(self):
        buttons = buttons_of({"components": self.message.components})
        return {name: custom_id for label, custom_id in buttons.items() for name in self.names_of(label)}

    @property
    def buttons(self):
        return list(self.ids)

    @property
    def layout(self):
        """The labels of every button, row by row, with the disabled in brackets."""
        rows = [row["components"] for row in self.message.components]
        return [[f"({each['label']})" if each.get("disabled") else each["label"] for each in row] for row in rows]

    @property
    def note(self):
        """What was said privately after the game was redrawn."""
        assert all(each.ephemeral for each in self.result.followups)
        return " ".join(each.content for each in self.result.followups)

    def refuses(self, words):
        assert self.private
        assert words in self.text
        return True


class Person:
    def __init__(self, club, actor, name):
        self.club, self.actor, self.id, self.name = club, actor, actor.id, name
        self._pressed = {}

    async def run(self, command, *, channel=None, **options):
        name = command if command.startswith("blackjack") else f"blackjack {command}"
        options = {key: value.actor if isinstance(value, Person) else value for key, value in options.items()}
        return Seen(await self.actor.slash(channel or self.club.channel, name, **options))

    async def deal(self, cards, *labels, **options):
        self.club.stack(cards)
        hand = await self.run("start", **options)
        for label in labels:
            await self.press(hand, label)
        return hand

    async def press(self, seen, label, *, hasty=False):
        """The label "Deal" finds that button whatever stake it shows. A `hasty` press comes at once after the last."""
        return Seen(await self._click(seen, label, hasty))

    async def _click(self, seen, label, hasty=False):
        custom_id = seen.ids.get(label) or seen.ids.get(deal_among(seen.ids) if label == "Deal" else None)
        assert custom_id, f"{label!r} is not among {seen.buttons}"
        if not hasty:
            await self.read(seen)
        return await self.actor.click(seen.message, custom_id=custom_id)

    async def read(self, seen):
        """Take long enough that the next press on this message is no double tap."""
        last = self._pressed.get(seen.message.id)
        if last and (self.club.env.now() - last).total_seconds() < READING_SECONDS:
            await self.club.wait(READING_SECONDS)
        self._pressed[seen.message.id] = self.club.env.now()

    async def fill(self, seen, label, **values):
        """Open a form, and submit it with these values in place of its defaults."""
        opened = await self._click(seen, label)
        defaults = {
            box["custom_id"]: box.get("value") or "" for box in walk(opened.modal["components"]) if box["type"] == 4
        }
        return Seen(await self.actor.submit_modal(opened, defaults | values))

    async def pick(self, panel, key, *values):
        """Choose from one of the settings panel's menus."""
        return Seen(await self.actor.select(panel.message, list(values), custom_id=f"bj:pick:{key}"))

    async def confirm(self, command, **options):
        return await self.press(await self.run(command, **options), "Confirm")

    @property
    def account(self):
        return next((each for each in self.club.exported("player") if each["user"] == str(self.id)), None)

    @property
    def funds(self):
        return self.account["chips"], self.account["staked"]


class Club:
    def __init__(self, env, database, stacker):
        self.env, self.database, self._stacker = env, database, stacker
        self.guild = env.create_guild()
        self.channel, self.other_channel = (self.guild.create_text_channel(name) for name in ("casino", "lounge"))
        manager = self.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.ann, self.ben, self.boss = self.person("Ann"), self.person("Ben"), self.person("Boss", manager)

    def person(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), name)

    def posted(self, channel=None):
        """What the bot has posted unasked, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        unasked = [ResponseMessage(self.env, each) for each in stored if not each.interaction_metadata]
        return [Seen(SimpleNamespace(acknowledged=True, response=each, ephemeral=False)) for each in unasked]

    def stack(self, cards):
        self._stacker.waiting.append(cards)

    def exported(self, kind="round"):
        return exported(self.database, kind)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def gateway(self, event, shard=0):
        with self.env._bot_scope():  # simcord has no call for this, and only the bot's own work sees its clock.
            self.env.bot.dispatch(f"shard_{event}", shard)
        await self.env.settle()

    async def restart(self, down_seconds=0, kind=QuickBot):
        await self.env.bot.close()
        await self.wait(down_seconds)
        await self.env.restart_bot(make_bot(self.database, self._stacker, kind))

    async def configure(self, label, **values):
        """Fill in a form of the settings, or pick a preset. A label such as "Quiet: off" turns that switch over."""
        panel, name = await self.boss.run("blackjack-admin settings"), label.partition(":")[0]
        if values and "decks" not in values:
            if "min_account_days" in values:
                await self.boss.press(panel, "Who may play")
                label = "Account age"
            return await self.boss.fill(panel, label, **values)
        if values:
            key, value = "decks", values["decks"]
        elif label.startswith("Pays"):
            key, value = "blackjack_pays", "6:5" if label.endswith("3:2") else "3:2"
        elif label in PRESET_KEYS:
            key, value = "preset", PRESET_KEYS[label]
        else:
            key, value = SETTING_KEYS[name], "off" if label.endswith(": on") else "on"
        page = next(page for page, keys in KEYS.items() if key in keys)
        if page in (Panel.DEALER, Panel.MOVES):
            await self.boss.press(panel, "House rules")
        await self.boss.press(panel, page_titles(ENGLISH)[page])
        return await self.boss.pick(panel, key, value)

    async def table(self, cards, *people):
        """A dealt round, with everyone on the minimum bet."""
        table = await people[0].run("table")
        for person in people[1:]:
            await person.press(table, "Join")
        self.stack(cards)
        await people[0].press(table, "Deal")
        return table
