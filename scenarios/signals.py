from django.dispatch import Signal

game_changed = Signal()
"""Sent inside the change's transaction, with `game` and its `state` (None before the start)."""
