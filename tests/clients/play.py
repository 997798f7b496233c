"""Plays through the package from `openapi-python-client generate --path openapi.json --meta none`."""

import sys

from tictactoe_client import Client
from tictactoe_client.api.analysis import analyse_board, analyse_game
from tictactoe_client.api.games import create_game, play_bot_move, play_move
from tictactoe_client.models import GameStatus, Level, MoveRequest, NewGameRequest, Verdict

with Client(sys.argv[1], raise_on_unexpected_status=True) as client:
    game = create_game.sync(client=client, body=NewGameRequest(size=3))
    while game.status == GameStatus.IN_PROGRESS:
        cell = analyse_game.sync(game.id, client=client).best_moves[0]
        game = play_move.sync(game.id, client=client, body=MoveRequest(cell=cell, bot_move=Level.HARD))
    print(f"{game.status} after {len(game.moves)} moves")

    analysis = analyse_board.sync(client=client, board="X---O---X")
    blunder = next(move for move in analysis.moves if move.verdict == Verdict.BLUNDER)
    print("best moves:", *analysis.best_moves)
    print(f"cell {blunder.cell}: {blunder.outcome} in {blunder.plies}")

    print(f"refused: {play_bot_move.sync(game.id, client=client).code}")
