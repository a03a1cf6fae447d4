"""The protocol's limits and timings. docs/protocol.md says what happens past each."""

PROTOCOL_VERSION = 1

MAX_DEVICES = 100
MAX_REMEMBERED = 512  # devices whose channels and intent numbers are kept
MAX_PACKET_BYTES = 8 * 1024 * 1024  # from a host
MAX_GUEST_PACKET_BYTES = 257 * 1024  # the largest intent, in its envelope
CHUNK_BYTES = 16 * 1024
PACKETS_PER_SECOND = 2000  # from any device but the host
PACKET_COST_BYTES = 512  # a larger packet counts as several
HELLOS_PER_SECOND = 400  # from all devices together
LOG_KEPT = 128  # entries; a device further behind gets a snapshot
INTENTS_IN_FLIGHT = 48
INTENTS_QUEUED = 16_384
MAX_RELAYS = 6  # named in one packet, record or room
MAX_SERVERS = 64  # relays, and pkarr servers, that one device keeps track of

BEAT_MS = 500
RETRY_MS = 250
SILENCE_MS = 2000  # before a guest on a steady link gives up on its host
MAX_SILENCE_MS = 8000  # the same, on the most uneven link
ABSENCE_MS = 5000  # before a host gives up on a guest
DIGEST_MS = 10_000
SEEK_MS = 1000  # before a joiner that nobody answers opens the room
