"""What an admin is told of the things that run by themselves: game night, and the weekly recap."""

from typing import NamedTuple

from bot.core.chips import in_tenths
from bot.core.tournament import NIGHT_SIGN_UP_SECONDS
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.management.setting_names import weekly_time
from bot.present.page import Page, paragraphs
from bot.service.management.casino_channel import ChannelStatus
from bot.service.management.game_night import NightStatus
from bot.service.management.posting_trouble import Trouble


class Obstacles(NamedTuple):
    """What would spoil a weekly message in the channel where an admin has just asked for it."""

    cannot_post: bool
    play_not_allowed: bool
    cannot_mention: bool = False


def channel_page(status: ChannelStatus, obstacles: Obstacles, language: Language) -> Page:
    say = language.say
    lines = [
        say("Pin the message above: its buttons work for ever."),
        say("Each week's recap comes here."),
        say("Next: {date}", date=markup.when(status.chosen.due_at, "f")),
    ]
    return Page(say("This is the casino's channel"), paragraphs(lines, _obstacle_lines(obstacles, language)))


def no_channel_page(was_set: bool, language: Language) -> Page:
    say = language.say
    if was_set:
        return Page(say("The weekly recap is off"), say("The front door still works. Delete it if you want it gone."))
    return Page(say("No channel was chosen"), say("I post no recap until you run `/blackjack-admin channel`."))


def channel_lines(status: ChannelStatus | None, language: Language) -> list[str]:
    """The report's lines on the casino's channel."""
    if status is None:
        return []
    chosen, trouble, name = status.chosen, status.trouble, language.say("Weekly recap")
    lines = _coming_up(name, chosen.due_at, markup.channels([chosen.channel]), trouble)
    if trouble:
        lines.append(_trouble_line(trouble, chosen.channel, "`/blackjack-admin channel`", language))
    return lines


def night_page(status: NightStatus, obstacles: Obstacles, language: Language) -> Page:
    say, night = language.say, status.night
    offer = [language.plural("{count} hand", "{count} hands", night.hands)]
    if night.buy_in:
        offer.append(say("buy-in {chips}", chips=terms.chips(in_tenths(night.buy_in), status.settings, language)))
    minutes = NIGHT_SIGN_UP_SECONDS // 60
    if night.role:
        role = markup.roles([night.role])
        sign_up = say("Sign-up opens here {minutes} minutes before, and calls {role}.", minutes=minutes, role=role)
    else:
        sign_up = say("Sign-up opens here {minutes} minutes before.", minutes=minutes)
    lines = [
        f"**{weekly_time(night.weekday, night.minute, night.zone, language)}**",
        " · ".join(offer),
        sign_up,
        say("Next: {date}", date=markup.when(status.starts_at, "f")),
    ]
    return Page(say("Game night, every week"), paragraphs(lines, _obstacle_lines(obstacles, language)))


def no_night_page(was_set: bool, language: Language) -> Page:
    say = language.say
    title = say("Game night is off") if was_set else say("No game night was set")
    return Page(title, say("`/blackjack-admin schedule` with a weekday sets one."))


def night_lines(status: NightStatus | None, language: Language) -> list[str]:
    """The report's lines on game night."""
    say = language.say
    if status is None:
        return []
    night, trouble = status.night, status.trouble
    detail = f"{weekly_time(night.weekday, night.minute, night.zone, language)} {markup.channels([night.channel])}"
    lines = _coming_up(say("Game night"), status.starts_at, detail, trouble)
    if trouble:
        lines.append(_trouble_line(trouble, night.channel, "`/blackjack-admin schedule`", language))
    elif night.skipped_at:
        date = markup.when(night.skipped_at, "d")
        lines.append("⚠️ " + say("The one on {date} was skipped: I was away, or another tournament was on.", date=date))
    return lines


def _coming_up(name: str, moment: float, detail: str, trouble: Trouble | None) -> list[str]:
    if trouble and trouble.stops_posting:
        return [f"**{name}**"]
    return [f"**{name}** {markup.when(moment)}", markup.DETAIL + detail]


def _trouble_line(trouble: Trouble, channel: int, command: str, language: Language) -> str:
    say, mention = language.say, markup.channels([channel])
    match trouble:
        case Trouble.CHANNEL_DELETED:
            line = say("Stopped: its channel was deleted. Run {command} in another.", command=command)
        case Trouble.REFUSED:
            line = say("The last was not posted: I need permission to send messages in {channel}.", channel=mention)
        case Trouble.GIVEN_UP:
            line = say(
                "Stopped: I need permission to send messages in {channel}. Give me that, and run {command} there.",
                channel=mention,
                command=command,
            )
    return f"⚠️ {line}"


def _obstacle_lines(obstacles: Obstacles, language: Language) -> list[str]:
    say, lines = language.say, []
    if obstacles.cannot_post:
        lines.append(say("I cannot post here yet. Give me View Channel and Send Messages."))
    if obstacles.play_not_allowed:
        lines.append(say("Nobody may play in this channel yet. Allow it in `/blackjack-admin settings`."))
    if obstacles.cannot_mention:
        lines.append(say("That role will get no ping until you let anyone mention it, in the role's settings."))
    return [f"⚠️ {line}" for line in lines]
