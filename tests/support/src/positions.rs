//! Positions for tests and benchmarks: written out, random, or from `tests/data`.

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use tictactoe_engine::{
    Board, Cell, CellRef, CellSet, Game, Mark, Outcome, Position, Preset, Rules, Shape, Variant,
};

pub type Rng = Xoshiro256PlusPlus;

/// One line of a file of solved positions.
pub struct Solved {
    pub board: &'static str,
    pub position: Position,
    /// For each cell; `None` where it is taken.
    pub outcomes: Vec<Option<Outcome>>,
}

pub fn solved() -> Vec<Solved> {
    read_solved(include_str!("../../data/solved.txt"), Variant::Standard)
}

pub fn solved_to_6x6() -> Vec<Solved> {
    read_solved(include_str!("../../data/solved-to-6x6.txt"), Variant::Standard)
}

pub fn solved_beyond_6x6() -> Vec<Solved> {
    read_solved(include_str!("../../data/beyond-6x6.txt"), Variant::Standard)
}

pub fn solved_misere() -> Vec<Solved> {
    read_solved(include_str!("../../data/misere.txt"), Variant::Misere)
}

pub fn solved_vanishing() -> Vec<Solved> {
    let case = |[moves, results]: [&'static str; 2]| {
        let cells = moves.chars().filter_map(|digit| digit.to_digit(10));
        let position = *game(preset("vanishing"), cells.map(i64::from)).position();
        Solved { board: moves, position, outcomes: results.split(',').map(outcome).collect() }
    };
    rows(include_str!("../../data/vanishing.txt"))
        .map(|row| case(row.try_into().unwrap()))
        .collect()
}

/// Even openings on 15×15. They are for measuring, never for tuning.
pub fn openings() -> Vec<Game> {
    let opening =
        |row: Vec<&str>| game(preset("15x15"), row.iter().map(|cell| cell.parse().unwrap()));
    rows(include_str!("../../data/openings-15x15.txt")).map(opening).collect()
}

/// The words of each line that is no comment.
pub fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(' ').collect())
}

fn read_solved(file: &'static str, variant: Variant) -> Vec<Solved> {
    let case = |[win_length, board, results]: [&'static str; 3]| {
        let position = position_in(variant, board, win_length.parse().unwrap(), Mark::X);
        Solved { board, position, outcomes: results.split(',').map(outcome).collect() }
    };
    rows(file).map(|row| case(row.try_into().unwrap())).collect()
}

fn outcome(text: &str) -> Option<Outcome> {
    match text.split_at(1) {
        (".", _) => None,
        ("D", _) => Some(Outcome::Draw),
        ("W", plies) => Some(Outcome::Win { plies: plies.parse().unwrap() }),
        ("L", plies) => Some(Outcome::Loss { plies: plies.parse().unwrap() }),
        _ => panic!("{text} is no result"),
    }
}

pub fn position(board: &str, win_length: i64, first: Mark) -> Position {
    position_in(Variant::Standard, board, win_length, first)
}

/// A board that is not square has `/` between its rows.
pub fn position_in(variant: Variant, board: &str, win_length: i64, first: Mark) -> Position {
    let shape =
        board.find('/').and_then(|width| Shape::new(width as i64, board.split('/').count() as i64));
    let board = Board::read(board, shape).unwrap();
    let rules = Rules::custom(board.shape(), Some(win_length), variant).unwrap();
    Position::new(rules, board, Some(first), None).unwrap()
}

pub fn rules(width: i64, height: i64, win_length: i64, variant: Variant) -> Rules {
    Rules::custom(Shape::new(width, height).unwrap(), Some(win_length), variant).unwrap()
}

pub fn preset(name: &str) -> Rules {
    Preset::ALL.iter().find(|preset| preset.name == name).unwrap().rules
}

/// A game that X opens.
pub fn game(rules: Rules, moves: impl IntoIterator<Item = i64>) -> Game {
    moves.into_iter().fold(Game::new(rules, Mark::X), |game, cell| game.play(cell).unwrap())
}

/// The free cells that would complete a line for `side`.
pub fn immediate_wins(position: &Position, side: Mark) -> CellSet {
    let lacking =
        position.rules().lines().iter().map(|&line| line - position.board().cells_of(side));
    lacking.filter(|lacking| lacking.len() == 1).collect::<CellSet>() - position.board().taken()
}

/// A game of `marks` random moves that is still going on.
pub fn random_game(rules: Rules, marks: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, Mark::X);
    while game.moves().len() < marks {
        let free = game.position().legal_moves();
        game = game.play(free.iter().nth(rng.random_range(0..free.len())).unwrap()).unwrap();
        if game.position().turn().is_none() {
            game = Game::new(rules, Mark::X);
        }
    }
    game
}

/// Ultimate endings, each with the exact points of every legal move.
pub fn ultimate_endings() -> Vec<(Game, Vec<(u16, f64)>)> {
    let result = |text: &str| {
        let (cell, result) = text.split_once(':').unwrap();
        (cell.parse().unwrap(), "LDW".find(result).unwrap() as f64 / 2.0)
    };
    let case = |row: Vec<&str>| {
        let moves = row[0].split(',').map(|cell| cell.parse().unwrap());
        (game(preset("ultimate"), moves), row[1].split(',').map(result).collect())
    };
    rows(include_str!("../../data/ultimate-endings.txt")).map(case).collect()
}

/// Checks that the `line` of a win or a loss in `position` ends so, within its plies.
#[track_caller]
pub fn assert_line_ends_in(outcome: Outcome, line: &[Cell], position: &Position) {
    let end = line.iter().fold(*position, |at, &cell| at.play(cell).unwrap());
    if let Some(plies) = outcome.plies() {
        let winner = position
            .turn()
            .map(|turn| if outcome > Outcome::Draw { turn } else { turn.opponent() });
        assert!(
            end.winner() == winner && line.len() <= plies.into(),
            "{outcome}, but {line:?} on\n{}",
            position.text()
        );
    }
}

/// A game with `free` cells left that never ended, and in which runs are made on purpose.
pub fn crowded(rules: Rules, free: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, Mark::X);
    while game.position().legal_moves().len() > free {
        let (now, board) = (game.position(), game.position().board());
        let own = board.cells_of(now.turn().unwrap());
        let line = rules
            .lines()
            .iter()
            .filter(|&&line| (line & (board.taken() - own)).is_empty())
            .sample(rng, 3);
        let wanted =
            line.into_iter().max_by_key(|&&line| (line & own).len()).map(|&line| line - own);
        let going_on = |cells: CellSet, rng: &mut Rng| {
            cells
                .iter()
                .map(|cell| game.play(cell).unwrap())
                .filter(|next| next.position().turn().is_some())
                .choose(rng)
        };
        let next = wanted
            .and_then(|cells| going_on(cells, rng))
            .or_else(|| going_on(now.legal_moves(), rng));
        game = next.unwrap_or(Game::new(rules, Mark::X));
    }
    game
}

/// A game that X opens, from labels such as `h8 i9` or `h8i9`.
pub fn labelled(rules: Rules, labels: &str) -> Game {
    let cells = CellRef::from_labels(labels).unwrap().into_iter();
    cells.fold(Game::new(rules, Mark::X), |game, cell| game.play(cell).unwrap())
}
