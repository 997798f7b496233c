//! The console game.

mod console;

use std::{io, num::IntErrorKind};

use clap::{Args, ValueEnum};

use super::Outcome;
use console::Console;
use tictactoe_engine::{Game, Level, Mark, Rules, Solver, Status};

#[derive(Args)]
pub(super) struct Options {
    /// Who you play against [default: ask]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,

    /// How well the computer plays: easy, medium, classic or hard
    #[arg(long, default_value = "classic")]
    level: Level,

    /// Your mark against the computer; X moves first
    #[arg(long, default_value = "X")]
    mark: Mark,

    /// Cells along one side: 3, 4 or 5
    #[arg(long, default_value_t = 3)]
    size: i64,

    /// Marks in a row that win [default: 3 on 3×3, otherwise 4]
    #[arg(long, value_name = "N")]
    win_length: Option<i64>,

    /// Makes the computer's choices repeatable
    #[arg(long)]
    seed: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Two players at this keyboard
    Friend,
    /// You against the computer
    Bot,
}

pub(super) fn run(options: &Options) -> Outcome {
    let rules = Rules::new(options.size, options.win_length)?;
    let mut console = Console::new();
    let Some(mode) =
        options.mode.map_or_else(|| introduce(&mut console, rules), |mode| Ok(Some(mode)))?
    else {
        return Ok(());
    };
    let bot = (mode == Mode::Bot).then_some(options.mark.opponent());
    Ok(Table { console, solver: Solver::new(), options, bot }.play(Game::new(rules, Mark::X))?)
}

/// Gives the instructions and asks for the mode. `None` if the player leaves.
fn introduce(console: &mut Console, rules: Rules) -> io::Result<Option<Mode>> {
    console.say(format_args!(
        "Tic-tac-toe: get {} in a row, across, down or diagonally. X moves first.\n\
         Type the number of a free cell to take it, or hint, undo or quit.\n\n  \
         1  Against the computer\n  2  Two players\n",
        rules.win_length()
    ))?;
    loop {
        match console.ask("How many players, 1 or 2? [1] ")?.as_deref() {
            None => return Ok(None),
            Some("" | "1" | "one" | "bot" | "computer") => return Ok(Some(Mode::Bot)),
            Some("2" | "two" | "friend") => return Ok(Some(Mode::Friend)),
            Some(_) => console.say("Type 1 to play against the computer, or 2 for two players.")?,
        }
    }
}

struct Table<'a> {
    console: Console,
    solver: Solver,
    options: &'a Options,
    /// The computer's mark, if it plays.
    bot: Option<Mark>,
}

impl Table<'_> {
    fn play(mut self, mut game: Game) -> io::Result<()> {
        loop {
            self.console.show(game.position().board())?;
            let next = match game.position().status() {
                Status::Won { winner, .. } => {
                    return self.console.say(format_args!("{winner} wins"));
                }
                Status::Draw => return self.console.say("Tie Game!"),
                Status::InProgress { turn } if Some(turn) == self.bot => {
                    self.bot_turn(&game, turn)?
                }
                Status::InProgress { turn } => self.human_turn(&game, turn)?,
            };
            let Some(next) = next else { return Ok(()) };
            game = next;
        }
    }

    fn bot_turn(&mut self, game: &Game, turn: Mark) -> io::Result<Option<Game>> {
        let choice =
            self.options.level.choose(game.position(), self.options.seed, &mut self.solver);
        let Some(cell) = choice else { return Ok(None) };
        self.console.say(format_args!("The computer ({turn}) plays {cell}."))?;
        Ok(game.play(cell).ok())
    }

    /// Asks until the game has changed. `None` if the player leaves.
    fn human_turn(&mut self, game: &Game, turn: Mark) -> io::Result<Option<Game>> {
        while let Some(answer) = self.console.ask(format_args!("{turn} to move: "))? {
            let next = match answer.as_str() {
                "hint" => Err(self.hint(game)),
                "undo" => self.undo(game).ok_or("There is no move of yours to undo.".to_owned()),
                answer => play_typed(game, answer),
            };
            match next {
                Ok(game) => return Ok(Some(game)),
                Err(remark) => self.console.say(remark)?,
            }
        }
        Ok(None)
    }

    fn hint(&mut self, game: &Game) -> String {
        let analysis = self.solver.analyse(game.position());
        let cells: Vec<String> =
            analysis.best_moves().iter().map(|cell| cell.to_string()).collect();
        let outcome = analysis.outcome().map(|outcome| outcome.to_string()).unwrap_or_default();
        format!("Hint: play {}. With best play that is {outcome}.", cells.join(" or "))
    }

    /// Goes back to the last position in which a human was to move.
    fn undo(&self, game: &Game) -> Option<Game> {
        std::iter::successors(game.previous(), Game::previous)
            .find(|earlier| earlier.position().turn() != self.bot)
    }
}

fn play_typed(game: &Game, answer: &str) -> Result<Game, String> {
    let last = game.position().rules().cells().len();
    let advice = format!("type a free cell from 1 to {last}, or hint, undo or quit.");
    match answer.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) => game.play(number).map_err(|error| format!("Sorry, {error}.")),
        Err(IntErrorKind::Empty) => Err(format!("Nothing was typed; {advice}")),
        Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
            Err(format!("That is off the board; {advice}"))
        }
        Err(_) => Err(format!("That is not a number; {advice}")),
    }
}
