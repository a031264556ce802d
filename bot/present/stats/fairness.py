"""Why a deal is fair, in plain words: the hashes before a bet, a round's proof after it, and how to check that."""

from bot.core.shoe import commitment
from bot.present.language import Language
from bot.present.page import Page, paragraphs, sentences
from bot.service.stats.fairness import NextHashes
from bot.service.stats.history import PastRound, Review


def fairness_page(hashes: NextHashes, language: Language) -> Page:
    say = language.say
    before = say("Your next cards will come from a secret that is already fixed. The hash below is its fingerprint.")
    after = say("After the hand, open **Review** and then **Proof**. The same hash there means nothing was swapped.")
    own = [say("**Your next hand**"), f"`{hashes.own}`"]
    table = [say("**This table's next round**"), f"`{hashes.table}`"] if hashes.table else []
    duel = [say("**Your duel's next hand**"), f"`{hashes.duel}`"] if hashes.duel else []
    footer = say("Each deal brings a new hash, and so does a restart of the bot.")
    return Page(say("Check before you bet"), paragraphs([before], own, table, duel, [after]), footer)


def proof_page(review: Review, language: Language) -> Page:
    say, row = language.say, review.past.row
    why = [
        say("Before your bet, the bot fixed a secret and offered its fingerprint, the hash."),
        say("Your bet then added a seed, which the bot did not choose."),
        say("Every card follows from those two, so none could be picked or swapped."),
    ]
    if not review.proved:
        why = [failed_proof(language)]
    values = [
        f"**{say('Hash')}** `{commitment(row.shoe.secret)}`",
        f"**{say('Secret')}** `{row.shoe.secret.hex()}`",
        f"**{say('Seed')}** `{','.join(row.shoe.seeds)}`",
        f"**{say('Cards')}** `{' '.join(map(str, row.cards))}`",
    ]
    title = say("✓ This deal was fair") if review.proved else say("Proof")
    return Page(title, paragraphs([sentences(*why)], values), say("Round {round}", round=row.id))


def method_page(past: PastRound, language: Language) -> Page:
    """The arithmetic of the draw, for someone who wants to repeat it."""
    say, shoe = language.say, past.row.shoe
    listing = [_list_of_cards(past, language)]
    if shoe.gone:
        listing.append(
            say("Take out those already dealt from this shoe: `{cards}`", cards=" ".join(map(str, shoe.gone)))
        )
    steps = [
        say("The SHA-256 of the secret's bytes must be the hash."),
        sentences(*listing),
        say(
            "Take the HMAC-SHA256 of `{seeds}:0:0`, with the secret's bytes as the key.",
            seeds=",".join(shoe.seeds),
        ),
        say("As a big-endian number, modulo the list's length, that is the first card's place, from 0."),
        say("For the next card end with `:1:0`, and so on."),
    ]
    body = paragraphs([f"{number}. {step}" for number, step in enumerate(steps, 1)])
    return Page(say("Check it yourself"), body, say("Round {round}", round=past.row.id))


def _list_of_cards(past: PastRound, language: Language) -> str:
    game = past.row.mode.game
    if game.finite_shoe:
        return language.plural(
            "List A to K of spades, hearts, diamonds and clubs, for {count} deck. Each card drawn leaves the list.",
            "List A to K of spades, hearts, diamonds and clubs, for {count} decks. Each card drawn leaves the list.",
            past.row.shoe.decks,
        )
    if game.has_suits:
        return language.say("List A to K of spades, hearts, diamonds and clubs.")
    return language.say("List the numbers 2 to 11.")


def failed_proof(language: Language) -> str:
    """The warning for a round whose cards do not match its proof."""
    return language.say("⚠️ **The proof fails:** these cards do not follow from the secret. Tell whoever hosts the bot.")
