"""The casino's front door. It is never edited, so it says nothing that a setting or the date could make untrue."""

from bot.present.art.banner import trophy_scene
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs


def door_page(language: Language) -> Page:
    say = language.say
    lines = [
        say("**Play** a hand of your own."),
        say("Share a **Table** with friends."),
        say("Try for this week's **Cup**."),
        say("Take today's **Challenge**."),
    ]
    return Page(say("The casino is open"), paragraphs(lines), say("Chips are free, and just for fun."))


def door_picture(language: Language) -> Picture:
    drawn = language.drawn
    scene = trophy_scene(drawn.say("Blackjack"), drawn.say("Take a seat"), None, drawn, won=False)
    return Picture(scene.png(), language.say("An ace and a king, between stacks of chips."))
