//! Players that are no part of the product, and games between bots.

use rand::{SeedableRng, seq::IteratorRandom};
use tictactoe_engine::{
    Bot, Cell, Game, Mark, Position, Rules, Skill, Solver, Swap2Step, Variant,
    question::{Limits, Question, Swap2Question},
};

use crate::positions::{Rng, immediate_wins};

/// The manual's beginner, who takes wins and blocks and otherwise plays at random.
pub fn beginner(position: &Position, seed: u32) -> Option<Cell> {
    let turn = position.turn()?;
    let legal = position.legal_moves();
    let mut rng = Rng::seed_from_u64(u64::from(seed) << 16 | position.board().taken().len() as u64);
    let winner = |cell| position.play(cell).unwrap().winner();
    let wins: Vec<Cell> = legal.iter().filter(|&cell| winner(cell) == Some(turn)).collect();
    let urgent = match position.rules().variant() {
        Variant::Misere => {
            [legal.iter().filter(|&cell| winner(cell).is_none()).collect(), Vec::new()]
        }
        Variant::Ultimate => [turn, turn.opponent()].map(|side| sub_board_wins(position, side)),
        _ => [Vec::new(), immediate_wins(position, turn.opponent()).iter().collect()],
    };
    let cells = [wins].into_iter().chain(urgent).find(|cells| !cells.is_empty());
    cells.unwrap_or(legal.iter().collect()).into_iter().choose(&mut rng)
}

/// The legal cells that would give `side` three in a row within their sub-board.
pub fn sub_board_wins(position: &Position, side: Mark) -> Vec<Cell> {
    let marks: Vec<Option<Mark>> = position.board().marks().collect();
    let wins = |cell: &Cell| {
        let corner = cell.index() / 27 * 27 + cell.index() % 9 / 3 * 3;
        let is_held = |place: Cell| {
            let at = corner + place.index() / 3 * 9 + place.index() % 3;
            at == cell.index() || marks[at] == Some(side)
        };
        Rules::CLASSIC.lines().iter().any(|line| line.iter().all(is_held))
    };
    position.legal_moves().iter().filter(wins).collect()
}

/// A whole game between two `skills`, X's first.
pub fn played_out(rules: Rules, skills: [i64; 2], seed: u32, solver: &mut Solver) -> Game {
    let mut game = Game::new(rules, Mark::X);
    let bot = |game: &Game| Bot::Skill(Skill::new(skills[game.moves().len() % 2]).unwrap());
    while let Some(cell) = bot(&game).choose(game.position(), Some(seed), solver) {
        game = game.play(cell).unwrap();
    }
    game
}

/// The game once the `bots` have chosen their sides by swap2. The first is X, and places first.
pub fn by_swap2(rules: Rules, bots: [Bot; 2], seed: u32, solver: &mut Solver) -> Game {
    let mut game = Game::new(rules, Mark::X);
    let mut step = Swap2Step::PlaceThree;
    loop {
        let bot = bots[usize::from(step.actor(&game) == Mark::O)];
        let question = Swap2Question::new(*game.position(), bot, Some(seed)).unwrap();
        let decision = question.answer(solver, Limits::NONE).unwrap();
        if step != Swap2Step::PlaceThree {
            match step.choose(decision.choice, &game).unwrap() {
                (chosen, None) => return chosen,
                (_, Some(next)) => step = next,
            }
        }
        for cell in decision.stones {
            game = game.play(cell).unwrap();
            step = step.after_a_stone(&game);
        }
    }
}
