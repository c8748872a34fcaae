from scenarios.engine.rulebook import base, house, ruling, section

RULEBOOK = (
    section(
        "set-up",
        "Setting up",
        "Each side brings 6 points of troops and a Baggage: one figure on a base of 40 × 40 mm or "
        "more. You need not enter a list; if you do, the app checks it and counts your Saga dice.",
        base(
            "A point buys 4 Hearthguard, 8 Warriors or 12 Levy, and the Warlord is free. A unit "
            "has 4 to 12 figures."
        ),
        "The author kept terrain and deployment on a separate page, which we do not have. Use "
        "your rulebook's.",
        house("Roll off for the first turn. If you settle it another way, tap who goes first."),
        "Play for two hours, or until you agree that it is over. The clock can be paused, and its "
        "length changed.",
        ruling("When time is up, finish the turn in hand."),
    ),
    section(
        "turn",
        "The Baggage in your turn",
        "Once in each of your activation phases, your Baggage may move up to M for free. Your "
        "opponent cannot cancel that move, and it sets off no ability. Your Warlord cannot bring "
        "it along when he moves.",
        base("M is 6″."),
        "It never enters difficult ground and never engages. A move that would have to engage is "
        "cancelled.",
        "It never takes fatigue, and no Saga ability affects it. It gives no Saga dice and is "
        "worth no ordinary victory points.",
        base(
            "Your Saga dice are 2 for the Warlord and 1 for each Hearthguard or Warrior unit, 6 "
            "at most."
        ),
        "You score a point for killing the enemy Warlord, one for destroying the enemy Baggage, "
        "and one for taking your own off the opposite table edge.",
    ),
    section(
        "attack",
        "Attacking the Baggage",
        "Its Armour is 5 in melee and 6 against shooting. It has no attack dice.",
        base(
            "An attack die hits if it reaches the Armour. The defender then rolls a defence die "
            "for each hit, which cancels one on 5+ in melee, 4+ against shooting, or 3+ against "
            "shooting in cover. These numbers and M can be changed at set-up."
        ),
        "In melee it gains 3 defence dice.",
        ruling("Those 3 come on top of the dice for the hits, and only in melee."),
        base("Defence dice never number more than twice the hits."),
        "It ignores one hit in every melee or volley. Nobody can be sacrificed for it.",
        base("That comes after the defence dice, and any further hit destroys it."),
        "No ability changes its Armour or its defence dice. Abilities that give the attacker more "
        "dice, or a bonus to their rolls, still work.",
    ),
    section(
        "end",
        "Who wins",
        "Each of the three points can be scored once by each side. Most points wins.",
        ruling(
            "Baggage that has left cannot be destroyed, and destroyed Baggage cannot leave. A "
            "Warlord's death does not end the game."
        ),
        ruling("Equal points is a draw."),
    ),
)
