//! The console game.

mod advice;
mod console;
mod game;
mod puzzle;
mod swap2;
mod typing;

use std::io;

use clap::{Args, ValueEnum};

use super::Outcome;
use console::Console;
use game::{Computer, Match};
use tictactoe_engine::{
    Bot, Game, Level, Mark, Preset, Rules, RulesError, Shape, Skill, Solver, Swap2Error, Variant,
};
use typing::has_numbers;

#[derive(Args)]
pub(super) struct Options {
    /// Who you play against [default: ask]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,

    /// How well the computer plays: easy, medium, classic or hard
    #[arg(long, default_value = "classic")]
    level: Level,

    /// The same from 0 (easy) to 10 (hard), in place of --level
    #[arg(long, conflicts_with = "level")]
    skill: Option<Skill>,

    /// Your mark against the computer; X moves first
    #[arg(long, default_value = "X")]
    mark: Mark,

    /// What is played: standard, misere, vanishing, ultimate, exact_five, caro or renju
    #[arg(long, default_value = "standard")]
    variant: Variant,

    /// Cells along each side [default: 3, or the variant's own]
    #[arg(long, conflicts_with_all = ["width", "height"])]
    size: Option<i64>,

    /// Cells in a row, with --height in place of --size
    #[arg(long, requires = "height")]
    width: Option<i64>,

    /// Cells in a column
    #[arg(long, requires = "width")]
    height: Option<i64>,

    /// Marks in a row that make a line [default: 3 on 3×3, 4 up to 6×6, otherwise 5]
    #[arg(long, value_name = "N")]
    win_length: Option<i64>,

    /// How five in a row begins; X places first
    #[arg(long, ignore_case = true)]
    opening: Option<Opening>,

    /// Solve a puzzle that is won in so many moves, from 1 to 5
    #[arg(long, value_name = "WIN_IN", num_args = 0..=1, default_missing_value = "2", conflicts_with_all = ["mode", "level", "skill", "mark", "opening"])]
    puzzle: Option<u8>,

    /// Makes the computer's choices, or the puzzle, repeatable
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

#[derive(Clone, Copy, ValueEnum)]
enum Opening {
    /// One player places three stones; the other takes a side, or places two more
    Swap2,
}

pub(super) fn run(options: &Options) -> Outcome {
    let shape = match options.width.or(options.size).zip(options.height.or(options.size)) {
        Some((width, height)) => Shape::new(width, height).ok_or(RulesError::Size)?,
        None => options.variant.default_shape(),
    };
    let rules = Rules::custom(shape, options.win_length, options.variant)?;
    if options.opening.is_some() && !rules.has_swap2() {
        return Err(Swap2Error::OtherGame.into());
    }
    let mut console = Console::new();
    if let Some(win_in) = options.puzzle {
        return puzzle::run(&mut console, rules, win_in, options.seed.unwrap_or_else(rand::random));
    }
    let mode = match options.mode {
        Some(mode) => Some(mode),
        None => introduce(&mut console, rules)?,
    };
    let computer = match mode {
        None => return Ok(()),
        Some(Mode::Friend) => None,
        Some(Mode::Bot) => Some(Computer {
            bot: options.skill.map_or(Bot::Level(options.level), Bot::Skill),
            mark: options.mark.opponent(),
            seed: options.seed,
        }),
    };
    let mut table = Match { console, solver: Solver::new(), computer };
    let start = Game::new(rules, Mark::X);
    let opened = match options.opening {
        Some(Opening::Swap2) => table.open_by_swap2(start)?,
        None => Some(start),
    };
    opened.map_or(Ok(()), |game| table.play(game))
}

/// Gives the instructions and asks for the mode. `None` if the player leaves.
fn introduce(console: &mut Console, rules: Rules) -> io::Result<Option<Mode>> {
    let preset = Preset::ALL.iter().find(|preset| {
        preset.rules.variant() == rules.variant() && preset.rules.win_length() == rules.win_length()
    });
    let goal = match (rules.variant(), preset) {
        (Variant::Standard, _) => {
            format!("get {} in a row, across, down or diagonally.", rules.win_length())
        }
        (_, Some(preset)) => format!("{}. {}", preset.title, preset.description),
        (variant, None) => format!("{variant}, with lines of {}.", rules.win_length()),
    };
    console.say(format_args!(
        "Tic-tac-toe: {goal} X moves first.\n\
         Type {} to take it, or hint, why, undo or quit.\n\n  \
         1  Against the computer\n  2  Two players\n",
        if has_numbers(rules) {
            "the number of a free cell"
        } else {
            "a free cell's column and row, such as b2,"
        }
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
