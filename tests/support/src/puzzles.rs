//! Checks a puzzle by trying every move.

use tictactoe_engine::{Cell, Position, Puzzle};

fn after(position: &Position, cell: Cell) -> Position {
    position.play(cell).unwrap()
}

/// Whether `cell` wins within `turns` moves of its player, this one included.
fn wins(position: &Position, cell: Cell, turns: usize) -> bool {
    let next = after(position, cell);
    let loses = |reply| match after(&next, reply) {
        end if end.turn().is_none() => end.winner() == position.turn(),
        on => can_win(&on, turns - 1),
    };
    match next.turn() {
        None => next.winner() == position.turn(),
        Some(_) => next.legal_moves().iter().all(loses),
    }
}

fn can_win(position: &Position, turns: usize) -> bool {
    // The shortest first, which only saves time.
    (1..=turns).any(|turns| position.legal_moves().iter().any(|cell| wins(position, cell, turns)))
}

#[track_caller]
pub fn assert_sound(puzzle: &Puzzle, win_in: usize) {
    let (id, mut position) = (puzzle.game.id(), *puzzle.game.position());
    let winner = position.turn();
    assert!(puzzle.game.start().board().taken().is_empty(), "{id}");
    assert_eq!(puzzle.solution.len().div_ceil(2), win_in, "{id}");
    for (pair, turns) in puzzle.solution.chunks(2).zip((1..=win_in).rev()) {
        assert!(!can_win(&position, turns - 1), "{id} is won in fewer than {turns}");
        let winning = position.legal_moves().iter().filter(|&cell| wins(&position, cell, turns));
        let winning: Vec<Cell> = winning.collect();
        assert!(
            winning.contains(&pair[0]) && (turns == 1 || winning.len() == 1),
            "{id}: {winning:?}"
        );
        if turns == 1 {
            assert_eq!(Vec::from_iter(puzzle.finishing_moves.iter()), winning, "{id}");
        }
        position = pair.iter().fold(position, |at, &cell| after(&at, cell));
    }
    assert_eq!(position.winner(), winner, "{id}");
}

/// The least of the board's images, with the mover's marks as 2. The board must be square.
pub fn up_to_symmetry(position: &Position) -> Vec<u8> {
    let marks: Vec<u8> = position
        .board()
        .marks()
        .map(|mark| mark.map_or(0, |mark| 1 + u8::from(Some(mark) == position.turn())))
        .collect();
    let side = marks.len().isqrt();
    let image = |symmetry: usize| {
        let source = |at: usize| {
            let flip = |place: usize, bit: usize| {
                if symmetry & bit == 0 { place } else { side - 1 - place }
            };
            let (row, col) = (flip(at / side, 1), flip(at % side, 2));
            marks[if symmetry & 4 == 0 { row * side + col } else { col * side + row }]
        };
        (0..marks.len()).map(source).collect()
    };
    (0..8).map(image).min().unwrap()
}
