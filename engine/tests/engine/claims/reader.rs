//! Follows the moves that a text tells, and looks at the board as the text's reader would.

use tictactoe_engine::{Mark, Rules, Variant};

use crate::referee::Referee;

pub const NUMBERS: [&str; 10] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const BOARDS: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

pub fn mark(word: &str) -> Mark {
    word.parse().unwrap()
}

pub fn number(word: &str) -> usize {
    NUMBERS
        .iter()
        .position(|&number| number == word)
        .or(word.parse().ok())
        .unwrap_or_else(|| panic!("{word} is no number"))
}

pub fn board(name: &str) -> usize {
    BOARDS.iter().position(|&board| board == name).unwrap()
}

pub fn sub_board(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

pub fn covers(line: &[usize], cells: &[usize]) -> bool {
    cells.iter().all(|cell| line.contains(cell))
}

/// Whether the side that has just moved can answer each move on the opposite cell, and never lose by it.
pub fn mirroring_is_safe(referee: &Referee) -> bool {
    referee.legal_moves().into_iter().all(|cell| {
        let next = referee.after(cell);
        let opposite = next.board.len() - 1 - cell;
        if next.legal_moves().is_empty() {
            return true;
        }
        let answered = next.after(opposite);
        next.board[opposite].is_none()
            && answered.ending().0.is_none()
            && mirroring_is_safe(&answered)
    })
}

pub struct Reader {
    pub rules: Rules,
    pub before: Referee,
    pub played: usize,
    /// From `before` on, the positions of the line that is being told.
    pub told: Vec<Referee>,
}

impl Reader {
    pub fn cell(&self, label: &str) -> usize {
        self.rules.labelled(label).unwrap().index()
    }

    pub fn cells(&self, list: &str) -> Vec<usize> {
        let labels = list.split(['-', ',', ' ']).filter_map(|word| self.rules.labelled(word));
        labels.map(|cell| cell.index()).collect()
    }

    pub fn each_run(&self, list: &str, test: impl Fn(&[usize]) -> bool) -> bool {
        list.split([',', ' ']).filter(|word| word.contains('-')).all(|run| test(&self.cells(run)))
    }

    pub fn now(&self) -> &Referee {
        self.told.last().unwrap()
    }

    pub fn earlier(&self) -> &Referee {
        &self.told[self.told.len() - 2]
    }

    pub fn last(&self) -> usize {
        *self.now().moves.last().unwrap()
    }

    pub fn mover(&self) -> Mark {
        self.now().board[self.last()].unwrap()
    }

    pub fn plays(&mut self, label: &str) -> bool {
        let cell = self.cell(label);
        let is_legal = self.now().legal_moves().contains(&cell);
        self.told.push(self.now().after(cell));
        is_legal
    }

    pub fn plays_instead(&mut self, label: &str) -> bool {
        self.told.truncate(1);
        self.plays(label)
    }

    pub fn answers(&mut self, label: &str) -> bool {
        self.told = vec![self.before.clone(), self.before.after(self.played)];
        self.plays(label)
    }

    pub fn plays_the_only_defence(&mut self) -> bool {
        let [defence] = self.defences()[..] else { return false };
        self.told.push(self.now().after(defence));
        true
    }

    /// The replies to the last move that do not lose at once.
    pub fn defences(&self) -> Vec<usize> {
        let attacker = self.mover();
        let threats = self.now().winning_cells(attacker);
        let defends = |&reply: &usize| {
            let next = self.now().after(reply);
            let wins =
                |&cell: &usize| cell != reply && next.after(cell).ending().0 == Some(attacker);
            match self.rules.variant() {
                Variant::Misere => next.ending().0.is_none(),
                Variant::Vanishing | Variant::Ultimate => next.winning_cells(attacker).is_empty(),
                _ => match next.ending().0 {
                    Some(winner) => winner != attacker,
                    None => !threats.iter().any(wins),
                },
            }
        };
        self.now().legal_moves().into_iter().filter(defends).collect()
    }

    pub fn holds(&self, referee: &Referee, cells: &[usize], side: Mark) -> bool {
        cells.iter().all(|&cell| referee.board[cell] == Some(side))
    }

    /// Every line through `cell`.
    pub fn lines(&self, cell: usize) -> Vec<Vec<usize>> {
        let lines =
            self.rules.lines().iter().map(|line| line.iter().map(|cell| cell.index()).collect());
        lines.filter(|line: &Vec<usize>| line.contains(&cell)).collect()
    }

    /// Whether `side` would win by filling `line`.
    pub fn can_fill(&self, referee: &Referee, line: &[usize], side: Mark) -> bool {
        let mut filled = referee.clone();
        filled.moves.clear();
        filled.turn = side.opponent();
        line.iter().for_each(|&cell| filled.board[cell] = Some(side));
        line.iter().all(|&cell| referee.board[cell] != Some(side.opponent()))
            && line.iter().all(|cell| filled.ending().1.contains(cell))
    }

    /// Those through the last move.
    pub fn open_lines(&self, referee: &Referee, side: Mark) -> Vec<Vec<usize>> {
        let mut lines = self.lines(self.last());
        lines.retain(|line| self.can_fill(referee, line, side));
        lines
    }

    pub fn begun_lines(&self, cell: usize, side: Mark) -> usize {
        let referee = self.earlier();
        let is_begun = |line: &&Vec<usize>| line.iter().any(|&cell| referee.board[cell].is_some());
        self.lines(cell)
            .iter()
            .filter(is_begun)
            .filter(|line| self.can_fill(referee, line, side))
            .count()
    }

    /// The lines that `side` can fill, and on which it has just the marks of `run`.
    pub fn lines_of_run(&self, referee: &Referee, run: &[usize], side: Mark) -> Vec<Vec<usize>> {
        let mut lines = self.lines(run[0]);
        lines.retain(|line| {
            let marks: Vec<usize> =
                line.iter().copied().filter(|&cell| referee.board[cell].is_some()).collect();
            marks == run && self.can_fill(referee, line, side)
        });
        lines
    }

    pub fn lacks_one(&self, referee: &Referee, run: &[usize], side: Mark) -> bool {
        self.lines_of_run(referee, run, side).iter().any(|line| line.len() == run.len() + 1)
    }

    /// Whether two of its lines differ only by a step, so that it can grow with both ends free.
    pub fn is_open(&self, referee: &Referee, run: &[usize], side: Mark) -> bool {
        let lines = self.lines_of_run(referee, run, side);
        let grows = |line: &Vec<usize>| {
            let mut gaps = line[1..].iter().filter(|cell| !run.contains(cell));
            let is_last_gap = run.len() + 2 == line.len() && side == referee.first;
            let is_foul = is_last_gap && gaps.any(|&gap| referee.foul_on(gap).is_some());
            !is_foul && lines.iter().any(|next| line[1..] == next[..next.len() - 1])
        };
        lines.iter().any(grows)
    }

    /// Whether the opener's mark on `cell` is the foul of this `name`, by these `runs`.
    pub fn is_foul(&self, referee: &Referee, cell: usize, name: &str, runs: &str) -> bool {
        referee.foul_on(cell).is_some_and(|(foul, due)| {
            // A long overline is named by its ends.
            let is_due = |run: &[usize]| due.iter().any(|due| due.iter().eq(run));
            foul.to_string() == name && self.each_run(runs, is_due)
        })
    }

    pub fn are_safe(
        &self,
        referee: &Referee,
        side: &str,
        count: &str,
        all_but: &str,
        list: &str,
    ) -> bool {
        let is_safe = |&cell: &usize| {
            let mut marked = referee.clone();
            marked.board[cell] = Some(mark(side));
            marked.ending().0.is_none()
        };
        let (safe, others): (Vec<usize>, Vec<usize>) =
            referee.legal_moves().into_iter().partition(is_safe);
        let named =
            if all_but.is_empty() && !list.is_empty() || safe.is_empty() { &safe } else { &others };
        safe.len() == number(count) && *named == self.cells(list)
    }

    /// Whether `run` and one free cell alone would win a sub-board.
    pub fn wins_a_board_next(&self, referee: &Referee, run: &[usize], side: Mark) -> bool {
        let wins = |cell: usize| {
            let mut alone = Referee::new(self.rules, side);
            run.iter().chain([&cell]).for_each(|&cell| alone.board[cell] = Some(side));
            referee.board[cell].is_none() && alone.owner(sub_board(cell)) == Some(side)
        };
        self.holds(referee, run, side) && (0..81).any(wins)
    }
}
