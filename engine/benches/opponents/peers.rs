//! Other programs, as black boxes on the end of a pipe.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use tictactoe_engine::{CellRef, Game, Variant};

pub trait Peer {
    /// Its move, in about `millis` if it keeps to what it is told.
    fn reply(&mut self, game: &Game, millis: f64) -> CellRef;

    /// How long its last search took, if it says. That leaves out what it spends on setting up,
    /// which would eat most of a short allowance.
    fn own_millis(&self) -> Option<f64> {
        None
    }
}

struct Pipe {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Pipe {
    fn open(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// The first line of the answer that `read` can make sense of.
    fn ask<T>(&mut self, request: &str, mut read: impl FnMut(&str) -> Option<T>) -> T {
        writeln!(self.child.stdin.as_mut().unwrap(), "{request}").unwrap();
        self.lines.find_map(|line| read(line.unwrap().trim())).expect("the opponent has quit")
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn pair(line: &str, separator: char) -> Option<(i64, i64)> {
    let (first, second) = line.split_once(separator)?;
    first.parse().ok().zip(second.parse().ok())
}

pub struct Gomocup {
    pipe: Pipe,
    has_the_board: bool,
    own_millis: Option<f64>,
}

impl Gomocup {
    /// It runs in its own folder, where it looks for its configuration.
    pub fn start(program: &Path, side: u8) -> Box<dyn Peer> {
        let mut pipe = Pipe::open(Command::new(program).current_dir(program.parent().unwrap()));
        pipe.ask(&format!("START {side}"), |line| (line == "OK").then_some(()));
        Box::new(Self { pipe, has_the_board: false, own_millis: None })
    }
}

impl Peer for Gomocup {
    fn reply(&mut self, game: &Game, millis: f64) -> CellRef {
        let side = usize::from(game.position().rules().size());
        let mut places = game
            .moves()
            .iter()
            .map(|cell| format!("{},{}", cell.index() % side, cell.index() / side));
        let news = if std::mem::replace(&mut self.has_the_board, true) {
            format!("TURN {}", places.next_back().unwrap())
        } else {
            let owner = |ply: usize| 1 + (game.moves().len() - ply) % 2;
            let marks: String =
                places.enumerate().map(|(ply, at)| format!("{at},{}\n", owner(ply))).collect();
            let rule = match game.position().rules().variant() {
                Variant::ExactFive => 1,
                Variant::Renju => 4,
                Variant::Caro => 9,
                _ => 0,
            };
            format!(
                "INFO rule {rule}\nINFO timeout_match 100000000\nINFO time_left 100000000\nBOARD\n{marks}DONE"
            )
        };
        self.own_millis = None;
        let (x, y) = self.pipe.ask(&format!("INFO timeout_turn {millis:.0}\n{news}"), |line| {
            let reported = || line.rsplit_once("| Time ")?.1.strip_suffix("ms")?.parse().ok();
            self.own_millis = reported().or(self.own_millis);
            pair(line, ',')
        });
        CellRef::RowCol(y + 1, x + 1)
    }

    fn own_millis(&self) -> Option<f64> {
        self.own_millis
    }
}

/// An ultimate engine that takes `NEW`, `APPLY sub place` and `GO ms`, all from 0, when it is
/// started with the argument `match`.
pub struct Ultimate {
    pipe: Pipe,
    known_moves: usize,
}

impl Ultimate {
    pub fn start(program: &Path) -> Box<dyn Peer> {
        let mut pipe = Pipe::open(Command::new(program).arg("match"));
        // So that loading is not counted as thinking.
        pipe.ask("NEW\nGO 1\nNEW", |line| pair(line, ' '));
        Box::new(Self { pipe, known_moves: 0 })
    }
}

impl Peer for Ultimate {
    fn reply(&mut self, game: &Game, millis: f64) -> CellRef {
        let news = game.moves()[self.known_moves..].iter().map(|cell| {
            let (row, col) = (cell.index() / 9, cell.index() % 9);
            format!("APPLY {} {}\n", row / 3 * 3 + col / 3, row % 3 * 3 + col % 3)
        });
        let request = format!("{}GO {:.0}", news.collect::<String>(), millis.max(1.0));
        let (sub, place) = self.pipe.ask(&request, |line| pair(line, ' '));
        self.known_moves = game.moves().len() + 1;
        CellRef::RowCol(sub / 3 * 3 + place / 3 + 1, sub % 3 * 3 + place % 3 + 1)
    }
}
