"""Mouse, touch, keyboard and gamepads, turned into the same few intents."""
