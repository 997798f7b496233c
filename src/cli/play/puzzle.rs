//! One puzzle at the console.

use std::error::Error;

use tictactoe_engine::{
    Cell, Game, Rules, Solver,
    question::{Limits, PuzzleQuestion, Question},
};

use super::{console::Console, typing::play_typed};
use crate::cli::Outcome;

pub(super) fn run(console: &mut Console, rules: Rules, win_in: u8, seed: u32) -> Outcome {
    let puzzle = PuzzleQuestion { rules, win_in, seed }.answer(&mut Solver::new(), Limits::NONE)?;
    let mut game = puzzle.game;
    let mut solution = puzzle.solution.as_slice();
    let Some(solver) = game.position().turn() else { return Ok(()) };
    console.say(format_args!(
        "Puzzle {seed}: {solver} wins in {win_in} moves. Type a cell, hint or quit."
    ))?;
    console.show(game.position())?;
    while let [right, rest @ ..] = solution {
        let Some(answer) = console.ask(format_args!("{solver} to move: "))? else { return Ok(()) };
        let next = match answer.as_str() {
            "hint" => Err(format!("Hint: play {}.", rules.label(*right))),
            "undo" => Err("Every move so far was right.".to_owned()),
            answer => play_typed(&game, answer).and_then(|next| {
                let is_right =
                    next.moves().last() == Some(right) || rest.len() < 2 && has_won(&next, &game);
                is_right.then_some(next).ok_or("That does not win in time. Try again.".to_owned())
            }),
        };
        match next {
            Ok(next) => {
                (game, solution) = (reply(console, next, rest)?, rest.get(1..).unwrap_or_default())
            }
            Err(remark) => console.say(remark)?,
        }
    }
    Ok(console.say("Solved!")?)
}

/// Whether the move from `before` wins, or in misère leaves only replies that lose.
fn has_won(game: &Game, before: &Game) -> bool {
    let is_won = |game: &Game| game.position().winner() == before.position().turn();
    let mut ends = game.position().legal_moves().iter().filter_map(|cell| game.play(cell).ok());
    is_won(game) || game.position().turn().is_some() && ends.all(|end| is_won(&end))
}

/// Plays the defence that begins `rest`, or any move if another last move has taken its cell.
fn reply(console: &mut Console, mut game: Game, rest: &[Cell]) -> Result<Game, Box<dyn Error>> {
    let legal = game.position().legal_moves();
    if let Some(cell) = rest.first().copied().filter(|&cell| legal.contains(cell)).or(legal.first())
    {
        console.say(format_args!("The computer plays {}.", game.position().rules().label(cell)))?;
        game = game.play(cell)?;
    }
    console.show(game.position())?;
    Ok(game)
}
