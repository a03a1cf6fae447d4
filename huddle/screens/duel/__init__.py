"""What the screens of chess and Go share: two players across a board, their moves, and the replay."""
