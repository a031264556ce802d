"""The message for a duel: the challenge, each hand with the two stacks, and who won."""

from bot.core import duel, tournament
from bot.present import markup, terms
from bot.present.art.canvas.scene import Scene
from bot.present.art.duel import Side, challenge_scene, duel_scene
from bot.present.game.table_page import title_name, turn_question
from bot.present.game.table_round import Detail, fitted, round_lines
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.service.views import DuelStage, DuelView


def duel_page(view: DuelView, now: float, language: Language) -> Page:
    say, when = language.say, markup.when(view.clock.ends(now))
    match view.stage:
        case DuelStage.CHALLENGE:
            return _challenge(view, when, language)
        case DuelStage.DECLINED:
            return Page(say("No duel this time"), say("The challenge was declined."), tone=Tone.EVEN)
        case DuelStage.LAPSED:
            return Page(say("No duel this time"), say("This challenge has lapsed."), tone=Tone.EVEN)
    title, ending, tone = _state_of_play(view, now, language)

    def body(detail: Detail) -> str:
        cards = round_lines(view.play, detail, language, bets=False) if view.play else []
        return paragraphs(cards, [_stacks(view, language), *ending])

    return Page(title, fitted(body), tone=tone)


def duel_picture_scene(view: DuelView, language: Language) -> Scene | None:
    """The duel's picture, or None where there is nothing left to look at."""
    sides = [Side(each.name, each.stack_tenths) for each in view.duellists]
    if view.stage is DuelStage.CHALLENGE:
        return challenge_scene(sides, language)
    if (play := view.play) is None:
        return None
    names = [player.name for player in play.players]
    is_over = view.stage is DuelStage.OVER
    return duel_scene(play.round, names, play.story, sides, view.hand_number, language, is_over=is_over)


def _challenge(view: DuelView, when: str, language: Language) -> Page:
    challenger, rival = (title_name(each.name, language) for each in view.duellists)
    lines = [
        language.say(
            "{hands} hands for {bet} each, from a stack of {stack}. The larger stack wins. It costs no chips.",
            hands=duel.ROUNDS,
            bet=duel.BET,
            stack=language.number(tournament.STARTING_STACK),
        ),
        language.say("The challenge lapses {when}.", when=when),
    ]
    return Page(language.say("{name} challenges {rival}!", name=challenger, rival=rival), paragraphs(lines))


def _state_of_play(view: DuelView, now: float, language: Language) -> tuple[str, list[str], Tone]:
    """The title, the last lines and the colour."""
    say, leader = language.say, view.leader
    if view.stage is DuelStage.NO_RESULT:
        return say("The duel ended with no result"), [], Tone.EVEN
    if view.stage is DuelStage.OVER:
        if leader is None:
            return say("The duel is a draw"), [_tally(view, language)], Tone.EVEN
        return say("{name} wins the duel!", name=title_name(leader.name, language)), [_tally(view, language)], Tone.WIN
    hand = say("Hand {number} of {hands}", number=view.hand_number, hands=duel.ROUNDS)
    if view.play and not view.play.round.finished:
        question, asked = turn_question(view.play, view.clock, now, language)
        return f"{hand} · {question}", [asked], Tone.TABLE
    lead = say("{name} leads", name=title_name(leader.name, language)) if leader else say("All square")
    waiting = say("If nobody plays on, the duel ends {when}.", when=markup.when(view.clock.ends(now)))
    return f"{hand} · {lead}", [waiting], Tone.TABLE


def _stacks(view: DuelView, language: Language) -> str:
    stacks = [language.chips(each.stack_tenths) for each in view.duellists]
    return language.say("Stacks: {stacks}", stacks=_by_name(view, stacks, language))


def _tally(view: DuelView, language: Language) -> str:
    won = [language.number(each.duels_won) for each in view.duellists]
    return language.say("Duels won: {tally}", tally=_by_name(view, won, language))


def _by_name(view: DuelView, figures: list[str], language: Language) -> str:
    """A line can break only between the two."""
    names = (terms.name(each.name, language, 8) for each in view.duellists)
    return " · ".join(f"{name}\N{NO-BREAK SPACE}{figure}" for name, figure in zip(names, figures, strict=True))
