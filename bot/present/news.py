"""The words for each piece of good news that can follow a game's screen."""

from bot.present.account import daily_page
from bot.present.language import Language
from bot.present.page import Page
from bot.service.news import Daily, Entered, News


def news_page(news: News, language: Language) -> Page:
    say = language.say
    match news:
        case Daily():
            return daily_page(news, language)
        case Entered(has_started=True):
            return Page(say("You are entered"), say("It has started, so press **Play** now."))
        case Entered():
            return Page(say("You are entered"), say("Press **Play** when the tournament starts."))
