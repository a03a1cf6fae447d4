"""`huddle pipe`: a device with one seat, played by JSON lines."""
