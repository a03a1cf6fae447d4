"""The room's stated limits. This module imports nothing, so that the home screen can read it cheaply."""

MAX_SEATS = 32
MAX_DEVICES = 100
MAX_REMEMBERED_DEVICES = 500
MAX_NAME = 16
MAX_CHAT = 200
CHAT_KEPT = 50
MAX_PLAYLIST = 20
REACTIONS_KEPT = 24
MEMORY_KEPT = 2000  # of each thing that a game remembers between rounds, such as words already offered
FACES = 12
COLOURS = 10

# Per second and seat. A burst may spend BURST_MS of the allowance at once.
ACTION_RATE = 100
CHAT_RATE = 10
REACTION_RATE = 4
ROOM_REACTION_RATE = 25  # from everyone together
BURST_MS = 3000

COUNTDOWN_MS = 6000
# How long the others must wait before they may go on without a player.
GRACE_AWAY_MS = 10_000
GRACE_IDLE_MS = 45_000
