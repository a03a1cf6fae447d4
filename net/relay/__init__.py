"""iroh's relay protocol, without I/O: its frames, a client, and the core of a server."""
