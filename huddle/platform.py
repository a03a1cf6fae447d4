"""What the app needs of the thing that it runs on: a desktop, a browser or a test."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pygame import Event, Rect, Surface

from huddle.nearby import Neighbourhood
from huddle.settings import Settings
from huddle.ui.ui import Ui

if TYPE_CHECKING:
    from huddle.room.state import Room
    from net.link import Link


@dataclass(frozen=True)
class Invite:
    """The link for a QR code, or why there is none."""

    url: str | None = None
    why_not: str = ""


class Platform(ABC):
    settings: Settings
    density: float = 1  # the least pixels to a point
    monitors: int = 0  # how many the window can fill; none in a browser
    neighbourhood: Neighbourhood | None = None  # the rooms on its network; none in a browser
    has_picker: bool = False  # without one, Huddle browses the player's folders itself

    @abstractmethod
    def window(self) -> Surface: ...

    @abstractmethod
    def present(self, changed: list[Rect], ui: Ui) -> None:
        """Show the frame. `ui` holds its targets, text and announcements."""

    @abstractmethod
    def connect(self, code: str, generated: bool) -> "Link[Room]": ...

    @abstractmethod
    def save_file(self, name: str, data: bytes) -> str:
        """Give the player a file, and say in a sentence where it went. Raises OSError."""

    def handle(self, event: Event) -> bool:
        """True if the event was the platform's own."""
        return False

    def settings_changed(self) -> None:  # noqa: B027
        """Store them, and apply those that concern the window."""

    def pick_file(self) -> None:  # noqa: B027
        """Open the system's file picker, where `has_picker`. The chosen file arrives as a dropped one."""

    def left(self) -> None:  # noqa: B027
        """The player has left the room, so the next launch must not return to it."""

    def invite(self, code: str, online: bool) -> Invite:
        return Invite()

    def share(self, url: str) -> str:
        """Pass the join link on. Returns what to tell the player, if anything. Raises OSError."""
        return ""

    def vibrate(self, pattern: tuple[int, ...]) -> None:  # noqa: B027
        """Milliseconds on, off, on and so on."""
