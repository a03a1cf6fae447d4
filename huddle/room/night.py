"""What makes a night of the rounds: the vote, the playlist, reactions, medals and awards."""

from games.game import Feat, Refusal, Seat
from huddle.room import actions
from huddle.room.copying import replace
from huddle.room.limits import MEMORY_KEPT, REACTIONS_KEPT
from huddle.room.seating import Actor, check_moderator, unseat
from huddle.room.state import Reaction, Room, Round


def vote(room: Room, actor: Actor, action: actions.Vote) -> Room:
    """The game with the most votes is in the picker. A tie goes to the latest vote."""
    room.check_between_rounds()
    votes = {seat: game for seat, game in room.votes.items() if seat != actor.seated}
    votes[actor.seated] = action.game
    cast = [game for seat, game in votes.items() if room.players[seat].connected or seat == actor.seat]
    leader = max(reversed(cast), key=cast.count)
    deal_at = room.deal_at if leader == room.choice else None
    return replace(room, votes=votes, choice=leader, deal_at=deal_at, round=None, finale=False)


def set_playlist(room: Room, _: Actor, action: actions.Playlist) -> Room:
    room.check_between_rounds()
    room = replace(
        room, playlist=action.games, playlist_at=0, votes={}, deal_at=None, round=None, finale=False
    )
    return replace(room, choice=room.listed_next or room.choice)


def tally(counts: dict[Seat, int], seat: Seat) -> dict[Seat, int]:
    return {**counts, seat: counts.get(seat, 0) + 1}


def react(room: Room, actor: Actor, action: actions.React) -> Room:
    """Watchers may too."""
    if actor.seat is not None:
        room = replace(room, cheers=tally(room.cheers, actor.seat))
    number = room.reactions[-1].number + 1 if room.reactions else 1
    reactions = (*room.reactions, Reaction(number, actor.seat, action.emoji))
    return replace(room, reactions=reactions[-REACTIONS_KEPT:])


def end_night(room: Room, _: Actor, __: actions.EndNight) -> Room:
    """Nothing is lost: choosing a game goes on with the same night."""
    room.check_between_rounds()
    if not room.rounds_played:
        raise Refusal("invalid", "Play a round first")
    return replace(room, finale=True, round=None, deal_at=None)


def new_night(room: Room, actor: Actor, _: actions.NewNight) -> Room:
    """Options stay, and so does what each game remembers, so that no word comes up twice."""
    check_moderator(room, actor)
    room.check_between_rounds()
    room = replace(room, finale=False, round=None, deal_at=None, records=(), playlist=(), playlist_at=0)
    for seat, player in room.players.items():
        fresh = room.with_player(seat, medals=(0, 0, 0))
        room = fresh if player.connected else unseat(room, seat)
    series = {game: replace(past, rounds=0, totals={}) for game, past in room.series.items()}
    return replace(room, series=series, said={}, cheers={})


def remember(room: Room, live: Round, places: dict[Seat, int]) -> Room:
    """Add a finished round to the night."""
    past = room.series_of(live.game)
    totals = dict(past.totals)
    for seat, points in live.rules.points(live.state).items():
        totals[seat] = totals.get(seat, 0) + points
    memory = {kind: used[-MEMORY_KEPT:] for kind, used in live.rules.remember(live.state).items()}
    room = room.with_series(live.game, rounds=past.rounds + 1, totals=totals, memory=memory)
    # A medal is for finishing ahead of someone.
    for seat, place in places.items():
        if place <= 3 and place < max(places.values()):
            won = tuple(count + (index + 1 == place) for index, count in enumerate(room.players[seat].medals))
            room = room.with_player(seat, medals=won)
    feats = [feat for feat in live.rules.feats(live.state) if not room.players[feat.seat].bot]
    return replace(room, records=_best([*room.records, *feats]), choice=room.listed_next or room.choice)


def awards(room: Room) -> tuple[Feat, ...]:
    """The records, dealt round so that everyone's first comes before anyone's second."""
    chatter = [Feat("Chatterbox", seat, n, f"Sent {n} messages") for seat, n in room.said.items() if n >= 5]
    cheers = [Feat("Cheerleader", seat, n, f"Reacted {n} times") for seat, n in room.cheers.items() if n >= 5]
    feats = _best([*room.records, *chatter, *cheers])
    earlier = {feat: sum(other.seat == feat.seat for other in feats[:at]) for at, feat in enumerate(feats)}
    return tuple(sorted(feats, key=earlier.__getitem__))


def _best(feats: list[Feat]) -> tuple[Feat, ...]:
    """One for each title. A record stands until it is beaten."""
    best: dict[str, Feat] = {}
    for feat in feats:
        if feat.title not in best or feat.merit > best[feat.title].merit:
            best[feat.title] = feat
    return tuple(best.values())
