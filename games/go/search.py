"""Monte Carlo tree search. A move also learns from playouts that make it later on (RAVE)."""

from games.chance import Chance
from games.go.board import BLACK, PASS, Board
from games.go.instinct import appeal
from games.go.playout import is_playable, play_out

_EVEN = 10  # every move starts with this many playouts, half of them won
_RAVE_FADES = 1500  # visits at which a move's own results outweigh what it has borrowed
_EXPAND_AT = 4
_MARGIN_SHARE = 0.3  # of a playout's value; without it a bot that is far ahead or behind plays anything


class _Node:
    """A position. The lists run side by side, one entry for each move, as the mover sees it."""

    __slots__ = ("children", "games", "later_games", "later_wins", "moves", "visits", "wins")

    def __init__(self, board: Board, moves: list[int]) -> None:
        worth = appeal(board, moves) if moves else [0]
        self.moves = moves or [PASS]
        self.games = [_EVEN + abs(amount) for amount in worth]
        self.wins = [_EVEN / 2 + max(amount, 0) for amount in worth]
        self.later_games, self.later_wins = self.games[:], self.wins[:]
        self.visits = [0] * len(worth)
        self.children: dict[int, _Node] = {}

    def most_promising(self) -> int:
        values = [
            (weight := later / (later + games + later * games / _RAVE_FADES)) * later_wins / later
            + (1 - weight) * wins / games
            for games, wins, later, later_wins in zip(
                self.games, self.wins, self.later_games, self.later_wins, strict=True
            )
        ]
        return values.index(max(values))

    def learn(self, chosen: int, value: float, played: set[int]) -> None:
        self.visits[chosen] += 1
        self.games[chosen] += 1
        self.wins[chosen] += value
        for index, point in enumerate(self.moves):
            if point in played:
                self.later_games[index] += 1
                self.later_wins[index] += value


class Search:
    def __init__(self, board: Board, moves: list[int], komi: float, chance: Chance) -> None:
        self._board, self._komi, self._chance = board, komi, chance
        self._root = _Node(board, moves)

    def best(self) -> int:
        root = self._root
        return root.moves[root.visits.index(max(root.visits))]

    def is_decided(self, playouts_left: int) -> bool:
        """Whether the runner-up is unlikely to catch up."""
        *_, second, first = sorted([0, *self._root.visits])
        return first - second > playouts_left * 0.6

    def add_playout(self) -> None:
        board = self._board.copy()
        path = self._descend(board)
        moves = [node.moves[chosen] for node, chosen in path] + play_out(board, self._chance)
        value = self._value(board)
        # Only the first stone on a point counts, and the end of a playout is mere filling in.
        played: tuple[set[int], set[int]] = set(), set()
        for depth in reversed(range(max(len(moves) * 3 // 4, len(path)))):
            side = depth % 2
            played[side].add(moves[depth])
            played[1 - side].discard(moves[depth])
            if depth < len(path):
                node, chosen = path[depth]
                node.learn(chosen, 1 - value if side else value, played[side])

    def _descend(self, board: Board) -> list[tuple[_Node, int]]:
        path = []
        node = self._root
        while True:
            chosen = node.most_promising()
            path.append((node, chosen))
            board.play(node.moves[chosen])
            if chosen not in node.children:
                if node.visits[chosen] < _EXPAND_AT:
                    return path
                node.children[chosen] = _Node(board, [p for p in board.empty if is_playable(board, p)])
            node = node.children[chosen]

    def _value(self, end: Board) -> float:
        """From 0 to 1, for whoever moves at the root."""
        black, white = end.areas()
        lead = black.bit_count() - white.bit_count() - self._komi
        won = 0.5 if lead == 0 else float(lead > 0)
        value = (1 - _MARGIN_SHARE) * won + _MARGIN_SHARE * (0.5 + 0.5 * lead / (abs(lead) + 15))
        return value if self._board.turn == BLACK else 1 - value
