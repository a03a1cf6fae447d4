"""What a player chooses once and expects to find again."""

from dataclasses import dataclass


@dataclass
class Settings:
    name: str = ""
    face: int = 0
    accent: str = "orange"
    dark: bool = True
    volume: int = 7  # of 10
    muted: bool = False
    music: bool = True
    rumble: bool = True
    reduced_motion: bool = False
    large_text: bool = False
    fullscreen: bool = True
    monitor: int = 0
