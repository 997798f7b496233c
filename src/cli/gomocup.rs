//! The Gomocup (Piskvork) protocol, for five in a row. The engine's own marks are X.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use tictactoe_engine::{Board, Mark, Position, Rules, Shape, Thinker, Variant};

use super::{Outcome, lines::read_line};

/// Kept back from every limit, for stopping and for the answer to arrive.
const MARGIN: Duration = Duration::from_millis(15);
/// Kept back for each move that may remain, since even one with no thought takes a moment.
const HASTY_MOVE: Duration = Duration::from_millis(4);
/// A move takes no more than this part of the rest of the match's time.
const MOVES_TO_PLAN_FOR: u32 = 15;

const UNKNOWN: &str = "UNKNOWN command";

type Reply = Result<Option<String>, String>;

#[derive(Default)]
struct Brain {
    thinker: Thinker,
    rules: Option<Rules>,
    cells: Vec<Option<Mark>>,
    /// Between BOARD and DONE: the first fault so far, if any.
    listing: Option<Result<(), String>>,
    /// Between an unknown command that lists a board, such as SWAP2BOARD, and its DONE.
    is_skipping: bool,
    turn_limit: Option<Duration>,
    time_left: Option<Duration>,
    is_match_untimed: bool,
    /// As `INFO rule` numbers it.
    rule: i64,
}

pub(super) fn run() -> Outcome {
    let mut brain = Brain::default();
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input)? {
        let line = line.to_uppercase();
        if line == "END" {
            break;
        }
        let before = (brain.rules, brain.cells.clone());
        let answer = brain.obey(&line).unwrap_or_else(|cause| {
            (brain.rules, brain.cells) = before;
            Some(format!("ERROR {cause}"))
        });
        if let Some(answer) = answer {
            writeln!(io::stdout(), "{answer}")?;
        }
    }
    Ok(())
}

impl Brain {
    fn obey(&mut self, line: &str) -> Reply {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let ok = || Some("OK".to_owned());
        if self.is_skipping {
            self.is_skipping = command != "DONE";
            return Ok((command == "DONE").then(|| UNKNOWN.into()));
        }
        match (command, self.listing.take()) {
            ("", listing) => self.listing = listing,
            ("DONE", Some(listing)) => return listing.and_then(|()| self.play()),
            (_, Some(listing)) => self.listing = Some(listing.and_then(|()| self.list(line))),
            ("START" | "RECTSTART", _) => return self.start(rest).map(|()| ok()),
            ("RESTART", _) => return self.clear().map(|()| ok()),
            ("BOARD", _) => self.listing = Some(self.clear()),
            ("BEGIN", _) => return self.play(),
            ("TURN", _) => return self.put(rest, Some(Mark::O)).and_then(|()| self.play()),
            ("PLAY", _) => return self.put(rest, Some(Mark::X)).map(|()| Some(rest.into())),
            ("TAKEBACK", _) => return self.put(rest, None).map(|()| ok()),
            ("INFO", _) => self.learn(rest),
            ("ABOUT", _) => {
                return Ok(Some(format!(
                    r#"name="tictactoe", version="{}""#,
                    env!("CARGO_PKG_VERSION")
                )));
            }
            _ if command.ends_with("BOARD") => self.is_skipping = true,
            _ => return Ok(Some(UNKNOWN.into())),
        }
        Ok(None)
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let sides = pair(sides).or(sides.trim().parse().ok().map(|side| (side, side)));
        let sides = sides.filter(|&(width, height)| width.min(height) >= 5);
        let shape = sides.and_then(|(width, height)| Shape::new(width, height));
        self.rules = shape.and_then(|shape| Rules::custom(shape, Some(5), Variant::Standard).ok());
        self.clear()
            .map_err(|_| "unsupported size; the board may be from 5 to 15 cells on a side".into())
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
        let shape = self.rules()?.shape();
        let width = i64::from(shape.width());
        let height = i64::from(shape.height());
        let on_board =
            pair(place).filter(|(x, y)| (0..width).contains(x) && (0..height).contains(y));
        let (x, y) = on_board.ok_or("a cell is x,y on the board, both from 0")?;
        let cell = &mut self.cells[(y * width + x) as usize];
        if cell.is_some() && mark.is_some() {
            return Err(format!("{x},{y} is taken"));
        }
        *cell = mark;
        Ok(())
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
            "TIMEOUT_TURN" => self.turn_limit = time,
            "TIMEOUT_MATCH" => (self.time_left, self.is_match_untimed) = (time, value == 0),
            "TIME_LEFT" => self.time_left = time,
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    fn play(&mut self) -> Reply {
        let began = Instant::now();
        let rules = self.rules()?;
        let variant = match self.rule {
            0 => Variant::Standard,
            1 => Variant::ExactFive,
            9 => Variant::Caro,
            _ => {
                return Err(
                    "the rules played are 0 (freestyle), 1 (exactly five) and 9 (caro)".into()
                );
            }
        };
        let rules =
            Rules::custom(rules.shape(), Some(5), variant).map_err(|error| error.to_string())?;
        let board =
            Board::from_cells(rules.shape(), &self.cells).ok_or("no game; send START first")?;
        let position = Position::new(rules, board, None, Some(Mark::X))
            .map_err(|error| format!("with my marks as X, {error}"))?;
        let reserve = MARGIN + HASTY_MOVE * position.legal_moves().len().div_ceil(2) as u32;
        let spare = self.time_left.filter(|_| !self.is_match_untimed);
        let share = spare.map(|left| left.saturating_sub(reserve) / MOVES_TO_PLAN_FOR);
        let turn = self.turn_limit.unwrap_or(Duration::from_secs(1));
        let limit = (turn - turn / 20).saturating_sub(MARGIN).min(share.unwrap_or(Duration::MAX));
        let time_left =
            || if limit.is_zero() { 0.0 } else { 1.0 - began.elapsed().div_duration_f32(limit) };
        let cell = self.thinker.choose(&position, &time_left).ok_or("the game is over")?;
        self.cells[cell.index()] = Some(Mark::X);
        self.time_left = self.time_left.map(|left| left.saturating_sub(began.elapsed()));
        let (row, col) = rules.row_col(cell);
        Ok(Some(format!("{},{}", col - 1, row - 1)))
    }
}

fn pair(text: &str) -> Option<(i64, i64)> {
    let (first, second) = text.split_once(',').or(text.trim().split_once(' '))?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
