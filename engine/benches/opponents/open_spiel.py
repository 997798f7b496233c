"""OpenSpiel's tree search on ultimate: reads "PLAYOUTS CELL..." lines, prints "CELL PLAYOUTS"."""

import sys

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.4
MEMORY_MB = 2000


def locate(cell: int) -> tuple[int, int]:
    row, col = divmod(cell - 1, 9)
    return row // 3 * 3 + col // 3, row % 3 * 3 + col % 3


def must_pick_a_board(state: pyspiel.State) -> bool:
    first = state.legal_actions()[0]
    return state.action_to_string(first).startswith("Choose")


def reply(playouts: int, cells: list[int], seed: int) -> tuple[int, int]:
    state, board = GAME.new_initial_state(), 0
    for cell in cells:
        picked, board = locate(cell)
        if must_pick_a_board(state):
            state.apply_action(picked)
        state.apply_action(board)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(GAME, evaluator, EXPLORATION, playouts, MEMORY_MB, True, seed, False)
    done = 0
    for picks_a_board in [True, False] if must_pick_a_board(state) else [False]:
        root = bot.mcts_search(state)
        action, done = root.best_child().action, done + root.explore_count
        state.apply_action(action)
        board = action if picks_a_board else board
    return (board // 3 * 3 + action // 3) * 9 + board % 3 * 3 + action % 3 + 1, done


for number, line in enumerate(sys.stdin):
    allowance, *moves = map(int, line.split())
    print(*reply(allowance, moves, number), flush=True)
