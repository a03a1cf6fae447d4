"""How packets reach a device: relays, rendezvous, sealing, chunks and routes. Nothing here knows the log."""
