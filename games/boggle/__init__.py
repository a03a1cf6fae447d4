from games.boggle.rules import Boggle

GAME = Boggle()
