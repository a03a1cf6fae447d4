"""A seeded simulator: real nodes, relay hubs and pkarr stores, on a network and a clock that it controls."""
