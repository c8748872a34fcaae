"""The release event's two scenarios for WARMACHINE & HORDES, and what they share."""
