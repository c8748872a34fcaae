"""Putting a mistake right: undo, and "Correct something"."""

from collections.abc import Iterator, Mapping

from .fields import Field, Typed, Value, read_all
from .offers import Act, Offer
from .refusals import Refusal
from .save import Save
from .words import listed

UNDO_DEPTH = 50


class Undo(Act):
    pass


class AllowUndo(Act):
    pass


class RefuseUndo(Act):
    pass


class Correct(Act):
    """Its fields are whatever facts the game lists."""

    model_config = {"extra": "allow"}


def undo_offers(save: Save, seat: int | None) -> Iterator[Offer]:
    if not save.undoable:
        return
    last = save.undoable[-1]
    if save.undo_consents is None:
        yield Offer(Undo, "Undo", note=last.label, place="bar", scope="latest")
        return
    asked = [owner for owner in last.revealed if owner not in save.undo_consents]
    names = listed(save.position.state.names[owner] for owner in asked)
    question = f"Undo “{last.label}”? It showed a secret, so {names} must agree."
    if seat in asked:
        yield Offer(AllowUndo, "Agree", note=question, place="ask", scope="standing", personal=True)
    yield Offer(RefuseUndo, "Let it stand", note=question, place="ask", scope="standing")


def correction_offer(facts: tuple[Field, ...]) -> Offer:
    return Offer(
        Correct, "Correct something", facts, confirm="Correct it", place="menu", scope="latest"
    )


def changes_to(facts: tuple[Field, ...], typed: Typed) -> dict[str, Value]:
    values = read_all(facts, typed)
    changes = {f.name: values[f.name] for f in facts if values[f.name] != f.read(f.initial)}
    if not changes:
        raise Refusal("Nothing has changed. Change what is wrong first.")
    return changes


def describe(facts: tuple[Field, ...], changes: Mapping[str, Value]) -> str:
    return "; ".join(
        f"{fact.label}: {fact.describe(changes[fact.name])} "
        f"(was {fact.describe(fact.read(fact.initial))})"
        for fact in facts
        if fact.name in changes
    )
