"""Rooms without a server: relays, rendezvous, sealing and the replicated log. Knows no game."""
