"""The chat dialog."""

from typing import Any

from huddle.room import actions
from huddle.room.limits import MAX_CHAT
from huddle.screens import parts
from huddle.screens.room import reactions
from huddle.screens.table import Table
from huddle.ui import widgets
from huddle.ui.box import Box
from huddle.ui.field import Field
from huddle.ui.ui import Ui


class ChatBox:
    def __init__(self) -> None:
        self.field = Field("Say something", MAX_CHAT)
        self.read = 0

    def draw(self, ui: Ui, table: Table[Any]) -> bool:
        self.read = table.room.public.chat_length
        with widgets.dialog(ui, "Chat", 520, 430) as shown:
            entry, history = shown.body.cut_bottom(50, 8)
            emoji, history = history.cut_bottom(46, 8)
            reactions.draw_row(ui, table, emoji)
            self._draw_lines(ui, table, history)
            sent, entry = parts.send_button(ui, "Send", entry)
            hand = self.field.draw(ui, entry, default=True, greedy=True) or sent
            if hand and self.field.text.strip() and table.say(hand, actions.Chat, self.field.text):
                self.field.set()
        return not shown.closed

    @staticmethod
    def _draw_lines(ui: Ui, table: Table[Any], box: Box) -> None:
        chat, width = table.room.public.chat, box.w - 42
        if not chat:
            ui.text("Nothing said yet", box, 17, ui.theme.dim, "centre")
        heights = [20 + len(ui.lines(line.text, width)) * ui.leading() + 8 for line in chat]
        with widgets.scrolling(ui, "chat", box, sum(heights), from_end=True) as content:
            y = content.bottom - sum(heights)
            for line, height in zip(chat, heights, strict=True):
                if box.y - height < y < box.bottom:
                    colour = ui.theme.dim
                    if line.seat in table.room.players:
                        parts.avatar(ui, table, line.seat, Box(box.x, y + 4, 32, 32))
                        colour = ui.theme.legible(table.colour(line.seat))
                    ui.text(line.name, Box(box.x + 42, y, width, 20), 14, colour)
                    ui.paragraph(line.text, Box(box.x + 42, y + 20, width, height - 20))
                y += height
