"""What only a desktop has: compiled packages, sockets and threads. The browser imports none of it."""
