"""The parts of a question that drills, the challenge and the practice table share."""

from bot.core import Rules
from bot.core.cards import count
from bot.present import markup, terms
from bot.present.art.drill import question_png
from bot.present.language import Language
from bot.present.page import Picture
from bot.service.learning.drill_questions import MoveQuestion


def question_picture(
    question: MoveQuestion, rules: Rules, language: Language, true_count: int | None = None
) -> Picture:
    cards = ", ".join(terms.card_name(card, language) for card in question.cards)
    alt = language.say("Dealer: {up}. Player: {cards}.", up=terms.card_name(question.up, language), cards=cards)
    return Picture(question_png(question.position(rules), language.drawn, true_count), alt)


def move_question(question: MoveQuestion, language: Language) -> list[str]:
    total = terms.total(*count(question.cards, soft_aces=True), language)
    return [
        language.say("**Do you take insurance?**") if question.insurance else language.say("**What is your move?**"),
        language.say("**Dealer** {cards}", cards=markup.cards([question.up], hidden=True)),
        language.say("**You** {cards} **{total}**", cards=markup.cards(question.cards), total=total),
    ]


def count_tags(language: Language) -> str:
    return language.say("Count 2 to 6 as +1, and tens and aces as -1.")
