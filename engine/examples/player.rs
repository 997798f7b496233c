//! One side of `make match`. It is built against other commits too, so it uses only the shortcuts.
//!
//! It reads lines of a game's id and a seed, and prints the number of a cell for each. Its
//! argument is a level, a skill, or a time such as `50ms`.

use std::{
    env,
    error::Error,
    io,
    time::{Duration, Instant},
};

use tictactoe_engine::{Bot, Game, Solver, Thinker};

fn main() -> Result<(), Box<dyn Error>> {
    let (budget, mut solver) = (env::args().nth(1).ok_or("name a budget")?, Solver::new());
    let mut thinker = Thinker::default();
    for line in io::stdin().lines() {
        let (line, began) = (line?, Instant::now());
        let (id, seed) = line.split_once(' ').ok_or("a line is an id and a seed")?;
        let position = *Game::from_id(id)?.position();
        let cell = match budget.strip_suffix("ms") {
            Some(millis) => {
                let limit = Duration::from_millis(millis.parse()?);
                thinker.choose(&position, &|| 1.0 - began.elapsed().div_duration_f32(limit))
            }
            None => {
                let bot =
                    budget.parse().map(Bot::Skill).or_else(|_| budget.parse().map(Bot::Level))?;
                bot.choose(&position, Some(seed.parse()?), &mut solver)
            }
        };
        println!("{}", cell.ok_or("the game is over")?);
    }
    Ok(())
}
