"""What a device brings along when its room gives way to one opened at the same moment."""

from huddle.room import actions
from huddle.session import Declined, Session
from net.link import Changed, Refused
from net.machine import Acted, Arrived
from tests.party import Party


class Line:
    """A link to whichever Party is the room now, which answers when it is polled."""

    device = "ab" * 32

    def __init__(self):
        self.intents, self.tickets = [], 0

    def enter(self, party):
        party.happen(Arrived(self.device))
        self.party, self.notices = party, [Changed(party.room)]

    def now(self):
        return 0

    def submit(self, body):
        self.tickets += 1
        self.intents.append((self.tickets, body))
        return self.tickets

    def poll(self):
        while self.notices:
            yield self.notices.pop()
        while self.intents:
            ticket, body = self.intents.pop(0)
            rejection = self.party.happen(Acted(self.device, body, by_host=False))
            yield Refused(ticket, rejection) if rejection else Changed(self.party.room, (ticket,))


def test_readiness_chat_bots_and_actions_on_their_way_survive_a_merge():
    line, winner = Line(), Party("Bo", seed=2)
    session = Session(line)
    line.enter(Party(seed=1))
    seat = session.seats.sit(0, "Ann")
    for action in actions.Ready(), actions.Chat("first"), actions.AddBot("hard"):
        session.send(seat, action)
    list(session.poll())
    session.send(seat, {"type": "chat", "text": "second"})
    line.enter(winner)
    assert not any(isinstance(news, Declined) for news in session.poll())
    players = [(player.name, player.ready, player.bot) for player in winner.room.players.values()]
    assert players == [("Bo", False, None), ("Ann", True, None), ("Robo", True, "hard")]
    assert [said.text for said in winner.room.chat] == ["first", "second"]

    line.enter(winner)
    list(session.poll())
    assert (len(winner.room.players), winner.room.chat_length) == (3, 2)
