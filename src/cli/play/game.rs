//! One game at the console.

use std::error::Error;

use tictactoe_engine::{
    Bot, Game, Mark, Solver, Status,
    question::{Limits, MoveQuestion, Question},
};

use super::{advice, console::Console, typing::play_typed};
use crate::cli::Outcome;

#[derive(Clone, Copy)]
pub(super) struct Computer {
    pub bot: Bot,
    pub mark: Mark,
    pub seed: Option<u32>,
}

pub(super) struct Match {
    pub console: Console,
    pub solver: Solver,
    /// `None` between two people.
    pub computer: Option<Computer>,
}

enum Turn {
    Played(Box<Game>),
    Drawn,
    Left,
}

impl Match {
    /// The moves that `game` has are its opening, which is neither undone nor judged.
    pub fn play(mut self, mut game: Game) -> Outcome {
        let opening = game.moves().len();
        while let Some(turn) = game.position().turn() {
            self.console.show(game.position())?;
            let next = match self.computer {
                Some(computer) if computer.mark == turn => {
                    Turn::Played(Box::new(self.computers_turn(&game, computer)?))
                }
                _ => self.humans_turn(&game, opening, turn)?,
            };
            match next {
                Turn::Played(next) => game = *next,
                Turn::Drawn => return Ok(self.console.say("Tie Game!")?),
                Turn::Left => return Ok(()),
            }
        }
        self.announce_the_end(&game, opening)
    }

    fn announce_the_end(&mut self, game: &Game, opening: usize) -> Outcome {
        let Status::Won { winner, .. } = game.position().status() else {
            self.console.show(game.position())?;
            return Ok(self.console.say("Tie Game!")?);
        };
        // Before the last board, so that the result stays the last line.
        if let Some(remark) = advice::deciding_move(game, opening, &mut self.solver)? {
            self.console.say(remark)?;
        }
        self.console.show(game.position())?;
        if let Some(foul) = game.position().foul() {
            self.console
                .say(format_args!("{} made {foul}, which is a foul.", winner.opponent()))?;
        }
        Ok(self.console.say(format_args!("{winner} wins"))?)
    }

    fn computers_turn(&mut self, game: &Game, computer: Computer) -> Result<Game, Box<dyn Error>> {
        let question = MoveQuestion::new(*game.position(), computer.bot, computer.seed);
        let cell = question.answer(&mut self.solver, Limits::NONE)?;
        let label = game.position().rules().label(cell);
        self.console.say(format_args!("The computer ({}) plays {label}.", computer.mark))?;
        Ok(game.play(cell)?)
    }

    /// Asks until the game has changed or the player ends it.
    fn humans_turn(
        &mut self,
        game: &Game,
        opening: usize,
        turn: Mark,
    ) -> Result<Turn, Box<dyn Error>> {
        let is_dead = game.position().is_dead();
        if is_dead {
            self.console.say("Nobody can win any more. Type draw to stop here, or play on.")?;
        }
        let mut warned_of = None;
        while let Some(answer) = self.console.ask(format_args!("{turn} to move: "))? {
            let next = match answer.as_str() {
                "hint" => Err(advice::hint(game.position(), &mut self.solver)?),
                "why" => Err(advice::why(game, &mut self.solver)?),
                "draw" if is_dead => return Ok(Turn::Drawn),
                "draw" => Err("The game can still be won, so play on or quit.".to_owned()),
                "undo" => {
                    self.undo(game, opening).ok_or("There is no move of yours to undo.".to_owned())
                }
                answer => play_typed(game, answer),
            };
            match next {
                Ok(next) => match next.position().foul() {
                    Some(foul) if warned_of != Some(next) => {
                        warned_of = Some(next);
                        let advice = "Type another cell, or the same again to play it.";
                        self.console.say(format_args!("That is {foul}, which loses. {advice}"))?;
                    }
                    _ => return Ok(Turn::Played(Box::new(next))),
                },
                Err(remark) => self.console.say(remark)?,
            }
        }
        Ok(Turn::Left)
    }

    /// Goes back to the last position in which a human was to move.
    fn undo(&self, game: &Game, opening: usize) -> Option<Game> {
        let computers_mark = self.computer.map(|computer| computer.mark);
        let mut earlier = (opening..game.moves().len()).rev().map(|count| game.truncated(count));
        earlier.find(|earlier| earlier.position().turn() != computers_mark)
    }
}
