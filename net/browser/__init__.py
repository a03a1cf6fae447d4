"""The browser's driver of a node, on what the page lends: WebSocket, fetch and cryptography."""
