//! One puzzle at the console.

use std::error::Error;

use tictactoe_engine::{
    Cell, CellSet, Game, Rules, Solver,
    question::{Limits, PuzzleQuestion, Question},
};

use super::{advice, console::Console, typing::play_typed};
use crate::cli::Outcome;

pub(super) fn run(console: &mut Console, rules: Rules, win_in: u8, seed: u32) -> Outcome {
    let mut solver = Solver::new();
    let puzzle = PuzzleQuestion { rules, win_in, seed }.answer(&mut solver, Limits::NONE)?;
    let mut game = puzzle.game;
    let mut solution = puzzle.solution.as_slice();
    let Some(winner) = game.position().turn() else { return Ok(()) };
    let moves = if win_in == 1 { "move" } else { "moves" };
    console.say(format_args!(
        "Puzzle {seed}: {winner} wins in {win_in} {moves}. Type a cell, hint or quit."
    ))?;
    console.show(game.position())?;
    while let [expected, rest @ ..] = solution {
        let right = if rest.len() < 2 { puzzle.finishing_moves } else { CellSet::from(*expected) };
        let Some(answer) = console.ask(format_args!("{winner} to move: "))? else { return Ok(()) };
        let next = match answer.as_str() {
            "hint" => Err(format!("Hint: play {}.", rules.label(*expected))),
            "undo" => Err("Every move so far was right.".to_owned()),
            answer => play_typed(&game, answer),
        };
        match next {
            Ok(next) if next.moves().last().is_some_and(|&cell| right.contains(cell)) => {
                game = reply(console, next, rest)?;
                solution = rest.get(1..).unwrap_or_default();
            }
            Ok(wrong) => {
                let answer = advice::answer(&wrong, &mut solver)?;
                let answer = answer.as_deref().unwrap_or("The game would be over.");
                console.say(format_args!("That does not win in time. {answer} Try again."))?;
            }
            Err(remark) => console.say(remark)?,
        }
    }
    Ok(console.say("Solved!")?)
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
