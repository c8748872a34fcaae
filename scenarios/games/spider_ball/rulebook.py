from scenarios.engine.rulebook import house, ruling, section

from .masks import CARDS

RULEBOOK = (
    section(
        "masks",
        "The masks",
        "Everyone is dealt one secret mask. There is always one Lord Longfellow, one Noble, one "
        "Holden, one Strangelight Investigator and one Grymkin Party Guest. The rest are Normal "
        "Party Guests.",
        "Longfellow has come to kill the Noble. The Noble has to last three rounds, each a "
        "Discussion, a Mingle and a Handshake.",
        "Your mask is shown only in secret in a Mingle, when you die, or when you are Holden and "
        "shoot.",
        ruling("Longfellow and the Grymkin Party Guest do not know each other."),
        "The app keeps time, from the moment that everyone is ready. The host may pause it, alive "
        "or dead. On phones, a stage ends early when most of the living tap “Move on”.",
    ),
    section(
        "discussion",
        "Discussion: 60 seconds",
        "Sit and talk. Say anything, true or not, but show nobody your mask.",
        "Once in the game, and only in a Discussion, Holden may unmask and shoot. The target dies "
        "at once, protected or not, and is unmasked.",
        "On phones everyone has one shot, so that Holden's screen looks like any other. The rest "
        "are blanks, and nobody hears of them.",
    ),
    section(
        "mingle",
        "Mingle: 90 seconds",
        "Get up and walk about. Any two who agree may show each other their masks, as often as "
        "they like. On phones, what you were shown is under your own held mask.",
        "Once in each Mingle, the Investigator may compel a guest who has declined. The two then "
        "see each other's masks.",
        ruling("Ten seconds without an answer, while your phone is connected, is declining."),
        "Once in each Mingle, the Noble may tell another guest that they are safe. Longfellow "
        "cannot kill that guest in this round.",
        ruling(
            "On phones anyone may whisper it, once in each Mingle, as anyone may lie in person. A "
            "whisper arrives with its sender's name, and only the Noble's protects."
        ),
    ),
    section(
        "handshake",
        "Handshake: 30 seconds",
        "Shake hands with everyone. Longfellow may tap one other guest: twice on the wrist, or on "
        "his phone. That guest now knows who he is, and keeps quiet.",
        "When the stage ends, the tapped guest dies and is unmasked. A protected guest lives, and "
        "nothing is announced; they may accuse him in the next Discussion.",
        "On phones everyone picks a guest or nobody, and only Longfellow's pick counts.",
    ),
    section(
        "dead",
        "Dying and leaving",
        "The dead make no moves, cannot be picked, and give nothing away.",
        house(
            "A guest who leaves is unmasked and out, and wins nothing. If that is the Noble or "
            "Longfellow, the masks are dealt again to the others, as long as five remain. At "
            "set-up you can choose to end the Ball instead."
        ),
    ),
    section(
        "end",
        "Who wins",
        "The Ball ends at once when the Noble or Longfellow dies, whoever killed them. A Noble who "
        "is alive after the third Handshake escapes. Several guests can win.",
        *(f"{card.title}: you win if {card.wins}" for card in CARDS.values()),
        ruling("Only a Normal Party Guest has to be alive to win."),
    ),
    section(
        "ways",
        "Three ways to play",
        "On phones, masks and secret acts are on each guest's own phone. Every screen looks and "
        "sounds the same, and what you learn shows only while you hold your mask down. There is "
        "no undo.",
        "On one tablet, pass it round to deal, and do the secret acts in person. The tablet keeps "
        "time, takes Holden's shot and “I'm dead”, and names the winners. To show your mask, open "
        "it on the tablet or on your phone. Play this way whenever anyone lacks a phone.",
        "On paper, print the cards and deal them yourselves. Keep your card in your hand; peeking "
        "at a careless neighbour's is fair. The app keeps time, records each unmasking, and names "
        "the winners.",
        "If a battery dies, the host can switch from phones to one tablet. The stage starts "
        "again, and protections and spent powers stand.",
    ),
)
