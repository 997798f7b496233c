//! The Gomocup (Piskvork) protocol, for five in a row. The engine's own marks are X.

mod swap2;
mod time;

use std::{
    io::{self, Write},
    mem,
    time::{Duration, Instant},
};

use tictactoe_engine::{
    Board, Cell, CellRef, Mark, Position, Rules, Shape, Solver, Variant,
    question::{Limits, Question, TimedMoveQuestion},
};

use super::{Outcome, lines::read_line};
use time::TimeControl;

const WIN_LENGTH: i64 = 5;
const OK: &str = "OK";
const UNKNOWN: &str = "UNKNOWN command";

/// The answer to a line, if it gets one, or the cause of an error.
type Reply = Result<Option<String>, String>;

/// The protocol's word for an engine.
#[derive(Default)]
struct Brain {
    solver: Solver,
    rules: Option<Rules>,
    cells: Vec<Option<Mark>>,
    awaits: Awaits,
    time: TimeControl,
    /// As `INFO rule` numbers it.
    rule: i64,
}

#[derive(Default)]
enum Awaits {
    #[default]
    Command,
    /// The marks of BOARD, until DONE. It holds the first fault so far.
    Marks(Result<(), String>),
    /// The stones of SWAP2BOARD, until DONE.
    Stones(Vec<String>),
    /// The DONE of an unknown command that lists a board, such as YXBOARD.
    EndOfUnknown,
}

pub(super) fn run() -> Outcome {
    let mut brain = Brain::default();
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input)? {
        let line = line.to_uppercase();
        if line == "END" {
            break;
        }
        let rules_before = brain.rules;
        let cells_before = brain.cells.clone();
        match brain.read(&line) {
            Ok(None) => {}
            Ok(Some(answer)) => writeln!(io::stdout(), "{answer}")?,
            Err(cause) => {
                brain.rules = rules_before;
                brain.cells = cells_before;
                writeln!(io::stdout(), "ERROR {cause}")?;
            }
        }
    }
    Ok(())
}

impl Brain {
    fn read(&mut self, line: &str) -> Reply {
        match (mem::take(&mut self.awaits), line) {
            (awaits, "") => self.awaits = awaits,
            (Awaits::Command, _) => return self.obey(line),
            (Awaits::Marks(so_far), "DONE") => return so_far.and_then(|()| self.play()),
            (Awaits::Marks(so_far), _) => {
                self.awaits = Awaits::Marks(so_far.and_then(|()| self.list(line)))
            }
            (Awaits::Stones(places), "DONE") => return self.decide_swap2(&places),
            (Awaits::Stones(mut places), _) => {
                places.push(line.into());
                self.awaits = Awaits::Stones(places);
            }
            (Awaits::EndOfUnknown, "DONE") => return Ok(Some(UNKNOWN.into())),
            (Awaits::EndOfUnknown, _) => self.awaits = Awaits::EndOfUnknown,
        }
        Ok(None)
    }

    fn obey(&mut self, line: &str) -> Reply {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match command {
            "START" | "RECTSTART" => {
                self.start(rest)?;
                Ok(Some(OK.into()))
            }
            "RESTART" => {
                self.clear()?;
                Ok(Some(OK.into()))
            }
            "BOARD" => {
                self.awaits = Awaits::Marks(self.clear());
                Ok(None)
            }
            "SWAP2BOARD" => {
                self.awaits = Awaits::Stones(Vec::new());
                Ok(None)
            }
            "BEGIN" => self.play(),
            "TURN" => {
                self.put(rest, Some(Mark::O))?;
                self.play()
            }
            "PLAY" => {
                self.put(rest, Some(Mark::X))?;
                Ok(Some(rest.into()))
            }
            "TAKEBACK" => {
                self.put(rest, None)?;
                Ok(Some(OK.into()))
            }
            "INFO" => {
                self.learn(rest);
                Ok(None)
            }
            "ABOUT" => {
                Ok(Some(format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION"))))
            }
            _ if command.ends_with("BOARD") => {
                self.awaits = Awaits::EndOfUnknown;
                Ok(None)
            }
            _ => Ok(Some(UNKNOWN.into())),
        }
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let refusal = || {
            format!(
                "unsupported size; the board may be from {WIN_LENGTH} to {} cells on a side",
                Shape::MAX_SIDE
            )
        };
        let square = sides.trim().parse().ok().map(|side| (side, side));
        let (width, height) = pair(sides).or(square).ok_or_else(refusal)?;
        if width.min(height) < WIN_LENGTH {
            return Err(refusal());
        }
        let shape = Shape::new(width, height).ok_or_else(refusal)?;
        self.rules =
            Some(Rules::custom(shape, Some(WIN_LENGTH), Variant::Standard).map_err(|_| refusal())?);
        self.clear()
    }

    fn rules(&self) -> Result<Rules, String> {
        self.rules.ok_or_else(|| "no game; send START first".into())
    }

    fn clear(&mut self) -> Result<(), String> {
        self.cells = vec![None; self.rules()?.cells().len()];
        Ok(())
    }

    fn list(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(place, owner)| (place, owner.trim())) {
            Some((place, "1")) => self.put(place, Some(Mark::X)),
            Some((place, "2")) => self.put(place, Some(Mark::O)),
            _ => Err("a line of BOARD is x,y,1 or x,y,2".into()),
        }
    }

    fn put(&mut self, place: &str, mark: Option<Mark>) -> Result<(), String> {
        let cell = self.cell(place)?;
        if self.cells[cell.index()].is_some() && mark.is_some() {
            return Err(format!("{} is taken", written(self.rules()?, cell)));
        }
        self.cells[cell.index()] = mark;
        Ok(())
    }

    fn cell(&self, place: &str) -> Result<Cell, String> {
        let rules = self.rules()?;
        let named =
            pair(place).map(|(x, y)| CellRef::RowCol(y.saturating_add(1), x.saturating_add(1)));
        named
            .and_then(|named| rules.cell(named))
            .ok_or("a cell is x,y on the board, both from 0".into())
    }

    /// The protocol has unknown keys ignored.
    fn learn(&mut self, info: &str) {
        let Some((key, Ok(value))) =
            info.split_once(' ').map(|(key, value)| (key, value.trim().parse::<i64>()))
        else {
            return;
        };
        let time = Some(Duration::from_millis(value.max(0).unsigned_abs()));
        match key {
            "TIMEOUT_TURN" => self.time.turn_limit = time,
            "TIMEOUT_MATCH" => {
                self.time.time_left = time;
                self.time.is_match_untimed = value == 0;
            }
            "TIME_LEFT" => self.time.time_left = time,
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    fn play(&mut self) -> Reply {
        self.play_since(Instant::now())
    }

    /// In a turn that `began` then.
    fn play_since(&mut self, began: Instant) -> Reply {
        let position = self.position()?;
        let limit = self.time.for_a_move(position.legal_moves().len());
        let time_left =
            || if limit.is_zero() { 0.0 } else { 1.0 - began.elapsed().div_duration_f32(limit) };
        let question = TimedMoveQuestion { position, time_left: &time_left };
        let cell =
            question.answer(&mut self.solver, Limits::NONE).map_err(|error| error.to_string())?;
        self.cells[cell.index()] = Some(Mark::X);
        self.time.spend(began.elapsed());
        Ok(Some(written(position.rules(), cell)))
    }

    fn position(&self) -> Result<Position, String> {
        let rules = self.game_rules()?;
        let board =
            Board::from_cells(rules.shape(), &self.cells).ok_or("no game; send START first")?;
        Position::new(rules, board, None, Some(Mark::X))
            .map_err(|error| format!("with my marks as X, {error}"))
    }

    /// The board of START, with the variant of `INFO rule`.
    fn game_rules(&self) -> Result<Rules, String> {
        let shape = self.rules()?.shape();
        let variant = match self.rule {
            0 => Variant::Standard,
            1 => Variant::ExactFive,
            4 => Variant::Renju,
            9 => Variant::Caro,
            _ => {
                return Err(
                    "the rules played are 0 (freestyle), 1 (exactly five), 4 (renju) and 9 (caro)"
                        .into(),
                );
            }
        };
        Rules::custom(shape, Some(WIN_LENGTH), variant).map_err(|error| error.to_string())
    }
}

fn written(rules: Rules, cell: Cell) -> String {
    let (row, col) = rules.row_col(cell);
    format!("{},{}", col - 1, row - 1)
}

fn pair(text: &str) -> Option<(i64, i64)> {
    let (first, second) = text.split_once(',').or(text.trim().split_once(' '))?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
