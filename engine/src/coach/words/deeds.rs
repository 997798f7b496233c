//! What a move does, as words that can follow "it" or "which".

use super::{
    names::{Names, counted, list, number},
    ultimate,
};
use crate::{
    coach::{
        moves::Move,
        reason::{self, Reason},
    },
    game::{CellSet, Variant},
};

/// More safe cells are counted and not named.
const MOST_SAFE_CELLS: usize = 6;

impl Names {
    /// The move's cell, with the mark that it makes vanish.
    pub fn subject(self, played: &Move) -> String {
        let cell = self.cell(played.cell);
        match played.before.vanishing_cell() {
            Some(gone) => format!("{cell} ({}'s {} vanishes)", played.mark, self.0.label(gone)),
            None => cell,
        }
    }

    /// "X plays h8, which …"
    pub fn plays(self, played: &Move) -> String {
        format!("{} plays {}, which {}", played.mark, self.subject(played), self.effect(played))
    }

    /// What it does, and what follows from that.
    pub fn effect(self, played: &Move) -> String {
        if self.0.variant() == Variant::Ultimate {
            return ultimate::effect(self, played);
        }
        self.deeds(played) + &self.consequence(played)
    }

    /// The one or two things that matter most.
    pub fn deeds(self, played: &Move) -> String {
        if self.0.variant() == Variant::Ultimate {
            return ultimate::deeds(self, played);
        }
        let mut deeds = reason::deeds(played);
        let first = deeds.next().unwrap_or(Reason::Quiet);
        let phrase = self.deed(played, first);
        let is_in_vain = !played.dangers().is_empty();
        let Some(second) = deeds.next().filter(|&second| !is_in_vain && !eclipses(first, second))
        else {
            return phrase;
        };
        let more = self.deed(played, second);
        let more =
            more.strip_prefix("makes ").filter(|_| phrase.starts_with("makes ")).unwrap_or(&more);
        format!("{phrase} and {more}")
    }

    fn deed(self, played: &Move, deed: Reason) -> String {
        let me = played.mark;
        let you = played.opponent();
        let length = number(self.0.win_length().into());
        match deed {
            Reason::Wins { .. } => {
                let runs = played.before.winning_runs(me, played.cell.into());
                let line = runs.first().map_or(CellSet::EMPTY, |&run| run | played.cell);
                format!("completes {} and wins", self.run(line))
            }
            Reason::RunDoesNotCount { run } if run.len() == usize::from(self.0.win_length()) => {
                format!(
                    "makes five {} that do not win, since both ends are blocked",
                    self.runs(&[run])
                )
            }
            Reason::RunDoesNotCount { .. } => {
                "makes a row that does not win, since only a clean row of exactly five counts"
                    .into()
            }
            Reason::Fouls { .. } => {
                format!("is a foul and loses: {}", self.foul(&played.before, played.cell))
            }
            Reason::Fork { cells } => match &played.after.winning_runs(me, cells)[..] {
                [run] => format!(
                    "makes {} with both ends free {}",
                    number(run.len()),
                    self.runs(&[*run])
                ),
                runs => {
                    format!("makes {} at once {}", counted(runs.len(), "threat"), self.runs(runs))
                }
            },
            Reason::Threatens { cell } | Reason::ForcesFoul { block: cell, .. } => {
                format!("makes {}", self.in_a_line(&played.after.winning_runs(me, cell.into())))
            }
            Reason::Blocks { cells } => {
                format!(
                    "blocks {you}'s threat {}",
                    self.runs(&played.before.winning_runs(you, cells))
                )
            }
            Reason::OpenThree { .. } => format!("makes {}", self.open_runs(&played.threes_made())),
            Reason::OpenTwo { .. } => format!("makes {}", self.open_runs(&played.twos_made())),
            Reason::BlocksThree { .. } => {
                format!("blocks {you}'s {}", self.kind_of_open_runs(&played.threes_spoilt()))
            }
            Reason::BlocksTwo { .. } => {
                format!("spoils {you}'s {}", self.kind_of_open_runs(&played.twos_spoilt()))
            }
            Reason::JoinsLines { .. } => {
                let run = fullest(played.lines_of(me)) | played.cell;
                format!("lines up {} with room for {length}", self.run(run))
            }
            Reason::BlocksLines { .. } => match fullest(played.lines_of(you)) {
                run if run.has_several() => format!("gets in the way of {you}'s {}", self.run(run)),
                _ => format!(
                    "spoils {} of {you}'s lines",
                    number(played.begun_lines_of(you).count())
                ),
            },
            Reason::TakesRoom { lines } => {
                format!("lies on {} that {me} can still fill", counted(lines.into(), "line"))
            }
            Reason::CompletesLine { line } => {
                let full = self.0.lines().iter().find(|&&full| line.covers(full));
                format!("completes {} and so loses", self.run(full.copied().unwrap_or(line)))
            }
            Reason::ForcesLine { .. } => {
                format!("leaves {you} no safe cell, so {you} must complete a line")
            }
            Reason::Mirrors => {
                format!(
                    "lets {me} mirror every move on the opposite cell, so {me} never completes a line first"
                )
            }
            Reason::LeavesSafeCells { cells }
                if cells == played.after.board().free() && played.lines_of(me).next().is_some() =>
            {
                let lines = counted(played.lines_of(me).count(), "line");
                format!(
                    "lies on {lines} that {me} must not fill, and leaves {you} every free cell as a safe one"
                )
            }
            Reason::LeavesSafeCells { cells } => {
                format!("leaves {you} {}", self.safe_cells(played.after.board().free(), cells))
            }
            Reason::AimsAtVanishing { cell } => {
                let lasting = played.after.lasting_marks(me);
                format!(
                    "lines up {} with {you}'s {}, so {me} wins there once that mark vanishes",
                    self.run(lasting),
                    self.0.label(cell)
                )
            }
            Reason::AwaitsVanishing { cell } => {
                format!("waits for {you}'s {} to vanish next", self.0.label(cell))
            }
            _ if played.after.turn().is_none() => "ends the game in a draw".into(),
            _ => "lies on no line that either side can still fill".into(),
        }
    }

    /// "two safe cells (3 and 7)"
    pub fn safe_cells(self, free: CellSet, safe: CellSet) -> String {
        let count = counted(safe.len(), "safe cell");
        let labels = |cells: CellSet| {
            list(&cells.iter().map(|cell| self.0.label(cell)).collect::<Vec<_>>(), "and")
        };
        if safe.is_empty() {
            count
        } else if safe.len() <= MOST_SAFE_CELLS {
            format!("{count} ({})", labels(safe))
        } else if safe == free {
            format!("{count} (every free one)")
        } else {
            format!("{count} (all but {})", labels(free - safe))
        }
    }

    /// What the move leaves the opponent to do. It is empty, or starts with a comma.
    fn consequence(self, played: &Move) -> String {
        let you = played.opponent();
        let dangers = played.dangers();
        if !dangers.is_empty() {
            return format!(", but {you} can win at {}", self.any(dangers));
        }
        let threats = played.threats();
        if threats.is_empty() {
            return String::new();
        }
        let parries = played.after.parries();
        if !parries.is_empty() {
            format!(", so {you} must block at {}", self.any(parries))
        } else if let Some(block) = played.forbidden_block() {
            format!(", and {}", self.forbidden_block(&played.after, block))
        } else if threats.has_several() {
            format!(", giving {} {}", played.mark, self.ways_to_win(threats))
        } else {
            format!(", and {you} cannot stop the win")
        }
    }
}

/// Whether the `later` deed is not worth telling beside the `first`.
fn eclipses(first: Reason, later: Reason) -> bool {
    match (first, later) {
        (Reason::Wins { .. } | Reason::RunDoesNotCount { .. } | Reason::Fork { .. }, _) => true,
        (Reason::Fouls { .. } | Reason::ForcesFoul { .. } | Reason::Mirrors, _) => true,
        (Reason::BlocksLines { .. }, Reason::TakesRoom { .. }) => false,
        (Reason::JoinsLines { .. }, Reason::BlocksLines { .. }) => false,
        (_, Reason::JoinsLines { .. } | Reason::BlocksLines { .. }) => true,
        (_, Reason::AwaitsVanishing { .. } | Reason::TakesRoom { .. }) => true,
        _ => false,
    }
}

/// The first of the largest.
fn fullest(runs: impl Iterator<Item = CellSet>) -> CellSet {
    runs.fold(CellSet::EMPTY, |most, run| if run.len() > most.len() { run } else { most })
}
