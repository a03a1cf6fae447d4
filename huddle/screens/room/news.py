"""Says with a sound, a buzz or a toast what has just changed in the room."""

from typing import Any

from huddle.screens.table import Table
from huddle.ui.theme import GREEN, PINK, YELLOW
from huddle.ui.ui import Ui

_TROUBLE = {
    "reconnecting": "The connection dropped. Reconnecting…",
    "offline": "You are offline. You can play here, and others can join once you are connected.",
}


def tell_news(ui: Ui, table: Table[Any], *, chat_open: bool, suspense: bool) -> None:
    room, motion = table.room, ui.motion
    here = {seat for seat, player in room.players.items() if player.connected}
    before = motion.recall("who is here", here)
    motion.keep("who is here", here)
    if here != before:
        ui.sound("join" if here - before else "leave")
        for seat in here ^ before:
            if seat in room.players:
                ui.announce(f"{table.name(seat)} {'is here' if seat in here else 'has gone'}")

    if motion.changed("round", room.public.number) and room.phase == "playing":
        ui.sound("start")
        ui.announce(f"{room.rules.title} has started")
    if motion.changed("over", room.phase == "results" and not suspense) and room.phase == "results":
        ui.sound("end")

    for hand in table.hands:
        awaited = hand.seat in room.stalls_at and not suspense
        if motion.changed(("awaited", hand), awaited) and awaited and len(room.seats) > 1:
            ui.sound("turn")
            ui.buzz(hand, "turn")
            ui.announce("Your turn")

    if motion.changed("chat", room.public.chat_length) and room.public.chat:
        line = room.public.chat[-1]
        if not table.hand_of(line.seat):
            ui.sound("chat")
            # A wide screen has the latest line in its footer.
            if chat_open or ui.form == "wide":
                ui.announce(f"{line.name}: {line.text}")
            else:
                table.effects.toast(ui, f"{line.name}: {line.text[:80]}{'…' * (len(line.text) > 80)}")

    notice = room.public.notice
    if motion.changed("notice", notice) and notice:
        table.effects.toast(ui, notice.text, PINK)

    if motion.changed("locked", room.public.locked):
        table.effects.toast(ui, f"The room is {'locked' if room.public.locked else 'open again'}.")

    phase, was = table.session.status.phase, motion.recall("link", "joining")
    motion.keep("link", phase)
    if phase != was and phase in _TROUBLE:
        table.effects.toast(ui, _TROUBLE[phase], YELLOW)
    elif phase == "connected" and was in _TROUBLE:
        table.effects.toast(ui, "Connected again.", GREEN)
