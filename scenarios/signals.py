from django.dispatch import Signal

game_changed = Signal()
"""Sent inside the change's transaction, with `game` and its `state` (None before the start)."""

game_starting = Signal()
"""Sent with `game` and `seats`. A receiver may return more `Kept` things for the rules to have."""
