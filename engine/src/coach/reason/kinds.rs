use crate::game::{Cell, CellSet, Foul};

/// Why a move is good or bad. A side's *winning cells* are those where it would win at once if it
/// were on turn. What a reason says is checked by the rules or proved, unless it says "by estimate"
/// or "slip", which is an inaccuracy or worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It wins the game.
    Wins {
        /// The line.
        line: CellSet,
    },
    /// It passes over a winning cell.
    MissedWin {
        /// The winning cells that the player had.
        cells: CellSet,
    },
    /// It leaves the opponent a winning cell, where another move would have left none.
    MissedBlock {
        /// The opponent's winning cells.
        cells: CellSet,
    },
    /// Every move lost.
    AlreadyLost {
        /// The opponent's winning cells, if any.
        cells: CellSet,
    },
    /// It lets the opponent win by making two winning cells at once.
    AllowsFork {
        /// That reply.
        reply: Cell,
        /// The winning cells that it makes.
        cells: CellSet,
    },
    /// It lets the opponent force a longer win.
    AllowsWin {
        /// That win's first move.
        first: Cell,
    },
    /// It lets a forced win go.
    GivesUpWin {
        /// That win's first move.
        first: Cell,
    },
    /// It still wins by force, but later.
    SlowerWin {
        /// The faster win's first move.
        first: Cell,
    },
    /// It makes two or more winning cells.
    Fork {
        /// Those.
        cells: CellSet,
    },
    /// It takes away the opponent's winning cell.
    Blocks {
        /// That cell; in caro, perhaps several.
        cells: CellSet,
    },
    /// It makes one winning cell.
    Threatens {
        /// That cell.
        cell: Cell,
    },
    /// It is a step of a forced win.
    KeepsWin {
        /// The winner's next move in the expected play.
        next: Option<Cell>,
    },
    /// Another move is proved to win, and this one is a slip.
    OverlooksWin {
        /// That move.
        first: Cell,
    },
    /// It is a slip, though nothing that can be counted says why.
    Weaker {
        /// The best move.
        best: Cell,
    },
    /// No other reason fits.
    Quiet,
    /// It makes a run that is too long to win, or in caro is blocked at both ends.
    RunDoesNotCount {
        /// Its marks.
        run: CellSet,
    },
    /// In renju, it is a foul and so loses.
    Fouls {
        /// Which.
        foul: Foul,
        /// The marks that make it one.
        marks: CellSet,
    },
    /// In renju, it makes a four that the opener could block only with a foul.
    ForcesFoul {
        /// The cell of that block.
        block: Cell,
        /// The marks that would make it a foul.
        marks: CellSet,
    },
    /// It loses to an open three that was there before.
    IgnoresThree {
        /// The opponent's winning reply.
        reply: Cell,
        /// The marks of the three.
        three: CellSet,
    },
    /// It makes an open three, or several.
    OpenThree {
        /// Their marks.
        three: CellSet,
    },
    /// It spoils an open three of the opponent's, or several.
    BlocksThree {
        /// Their marks.
        three: CellSet,
    },
    /// It is a slip, and the expected reply makes an open three or a winning cell.
    AllowsAttack {
        /// That reply.
        reply: Cell,
        /// The marks that it joins.
        marks: CellSet,
    },
    /// It is a slip with no mark within two cells of it.
    FarAway {
        /// The best move.
        best: Cell,
    },
    /// It is a slip so near the edge that far fewer lines pass through it than through the best move.
    NearEdge {
        /// The best move.
        best: Cell,
    },
    /// It is a slip that leaves an open two which the best move spoils.
    IgnoresTwo {
        /// The marks of each such two.
        twos: CellSet,
    },
    /// It is a slip that makes fewer open twos and threes than the best move.
    BuildsLess {
        /// The best move.
        best: Cell,
    },
    /// It is a slip that joins and spoils fewer lines than the best move.
    FewerLines {
        /// The best move.
        best: Cell,
    },
    /// It makes an open two, or several.
    OpenTwo {
        /// Their marks.
        twos: CellSet,
    },
    /// It spoils an open two of the opponent's, or several.
    BlocksTwo {
        /// Their marks.
        twos: CellSet,
    },
    /// It joins other marks of its side on a line that can still be filled.
    JoinsLines {
        /// Those, and its own.
        marks: CellSet,
    },
    /// It spoils a line that the opponent has begun.
    BlocksLines {
        /// The opponent's marks on such lines.
        marks: CellSet,
    },
    /// It lies on a line that its side can still fill.
    TakesRoom {
        /// On how many.
        lines: u8,
    },
    /// In misère, it completes a line and so loses.
    CompletesLine {
        /// The line.
        line: CellSet,
    },
    /// In misère, it lets the opponent leave only moves that complete a line.
    DrivenToLine {
        /// That reply.
        reply: Cell,
        /// One such line.
        line: CellSet,
    },
    /// In misère, it leaves the opponent only moves that complete a line.
    ForcesLine {
        /// One such line.
        line: CellSet,
    },
    /// In misère, it lets its player answer every move on the opposite cell, which never loses.
    Mirrors,
    /// In misère, it leaves the opponent a move that completes no line.
    LeavesSafeCells {
        /// All such moves.
        cells: CellSet,
    },
    /// In vanishing, it makes no threat, and a mark of the opponent's vanishes next.
    AwaitsVanishing {
        /// Where that mark stands.
        cell: Cell,
    },
    /// In vanishing, the mark that vanishes was blocking a line.
    BlockVanishes {
        /// Where it stood.
        cell: Cell,
    },
    /// In vanishing, it makes a line that only the next mark to vanish blocks.
    AimsAtVanishing {
        /// Where that mark stands.
        cell: Cell,
    },
    /// In ultimate, it is a slip that names a closed sub-board, so the opponent may play in any.
    GivesFreeChoice {
        /// The cells of the closed sub-board.
        sub_board: CellSet,
    },
    /// In ultimate, it is a slip after which the opponent can win a sub-board.
    GivesBoard {
        /// The moves that do so.
        cells: CellSet,
    },
    /// In ultimate, it is a slip where the best move wins a sub-board.
    MissedBoard {
        /// That move.
        best: Cell,
    },
    /// In ultimate, it wins a sub-board.
    WinsBoard {
        /// The line in that sub-board.
        line: CellSet,
    },
    /// In ultimate, it is a slip after which the expected reply threatens to win a sub-board.
    GivesTwo {
        /// That reply.
        reply: Cell,
    },
    /// In ultimate, it is a slip that leaves two in a row which the best move blocks.
    IgnoresBoard {
        /// Those marks.
        marks: CellSet,
    },
    /// In ultimate, it blocks two in a row on a sub-board.
    BlocksBoard {
        /// Those marks.
        marks: CellSet,
    },
    /// In ultimate, it makes two in a row on a sub-board, with the third cell free.
    ThreatensBoard {
        /// Those marks.
        marks: CellSet,
    },
    /// In ultimate, it only decides where the opponent plays.
    SendsToBoard {
        /// The cells of the sub-board that it names.
        sub_board: CellSet,
    },
}

impl Reason {
    /// In snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wins { .. } => "wins",
            Self::MissedWin { .. } => "missed_win",
            Self::MissedBlock { .. } => "missed_block",
            Self::AlreadyLost { .. } => "already_lost",
            Self::AllowsFork { .. } => "allows_fork",
            Self::AllowsWin { .. } => "allows_win",
            Self::GivesUpWin { .. } => "gives_up_win",
            Self::SlowerWin { .. } => "slower_win",
            Self::Fork { .. } => "fork",
            Self::Blocks { .. } => "blocks",
            Self::Threatens { .. } => "threatens",
            Self::KeepsWin { .. } => "keeps_win",
            Self::OverlooksWin { .. } => "overlooks_win",
            Self::Weaker { .. } => "weaker",
            Self::Quiet => "quiet",
            Self::RunDoesNotCount { .. } => "run_does_not_count",
            Self::Fouls { .. } => "fouls",
            Self::ForcesFoul { .. } => "forces_foul",
            Self::IgnoresThree { .. } => "ignores_three",
            Self::OpenThree { .. } => "open_three",
            Self::BlocksThree { .. } => "blocks_three",
            Self::AllowsAttack { .. } => "allows_attack",
            Self::FarAway { .. } => "far_away",
            Self::NearEdge { .. } => "near_edge",
            Self::IgnoresTwo { .. } => "ignores_two",
            Self::BuildsLess { .. } => "builds_less",
            Self::FewerLines { .. } => "fewer_lines",
            Self::OpenTwo { .. } => "open_two",
            Self::BlocksTwo { .. } => "blocks_two",
            Self::JoinsLines { .. } => "joins_lines",
            Self::BlocksLines { .. } => "blocks_lines",
            Self::TakesRoom { .. } => "takes_room",
            Self::CompletesLine { .. } => "completes_line",
            Self::DrivenToLine { .. } => "driven_to_line",
            Self::ForcesLine { .. } => "forces_line",
            Self::Mirrors => "mirrors",
            Self::LeavesSafeCells { .. } => "leaves_safe_cells",
            Self::AwaitsVanishing { .. } => "awaits_vanishing",
            Self::BlockVanishes { .. } => "block_vanishes",
            Self::AimsAtVanishing { .. } => "aims_at_vanishing",
            Self::GivesFreeChoice { .. } => "gives_free_choice",
            Self::GivesBoard { .. } => "gives_board",
            Self::MissedBoard { .. } => "missed_board",
            Self::WinsBoard { .. } => "wins_board",
            Self::GivesTwo { .. } => "gives_two",
            Self::IgnoresBoard { .. } => "ignores_board",
            Self::BlocksBoard { .. } => "blocks_board",
            Self::ThreatensBoard { .. } => "threatens_board",
            Self::SendsToBoard { .. } => "sends_to_board",
        }
    }

    /// The cells to point at. A reply comes first.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Wins { line: cells }
            | Self::MissedWin { cells }
            | Self::MissedBlock { cells }
            | Self::AlreadyLost { cells }
            | Self::Fork { cells }
            | Self::Blocks { cells }
            | Self::RunDoesNotCount { run: cells }
            | Self::Fouls { marks: cells, .. }
            | Self::OpenThree { three: cells }
            | Self::BlocksThree { three: cells }
            | Self::IgnoresTwo { twos: cells }
            | Self::OpenTwo { twos: cells }
            | Self::BlocksTwo { twos: cells }
            | Self::JoinsLines { marks: cells }
            | Self::BlocksLines { marks: cells }
            | Self::LeavesSafeCells { cells }
            | Self::IgnoresBoard { marks: cells }
            | Self::BlocksBoard { marks: cells }
            | Self::ThreatensBoard { marks: cells }
            | Self::SendsToBoard { sub_board: cells }
            | Self::CompletesLine { line: cells }
            | Self::ForcesLine { line: cells }
            | Self::GivesFreeChoice { sub_board: cells }
            | Self::GivesBoard { cells }
            | Self::WinsBoard { line: cells } => cells.iter().collect(),
            Self::AllowsWin { first: cell }
            | Self::GivesUpWin { first: cell }
            | Self::SlowerWin { first: cell }
            | Self::Threatens { cell }
            | Self::OverlooksWin { first: cell }
            | Self::Weaker { best: cell }
            | Self::FarAway { best: cell }
            | Self::NearEdge { best: cell }
            | Self::BuildsLess { best: cell }
            | Self::FewerLines { best: cell }
            | Self::AwaitsVanishing { cell }
            | Self::BlockVanishes { cell }
            | Self::AimsAtVanishing { cell }
            | Self::MissedBoard { best: cell }
            | Self::GivesTwo { reply: cell } => vec![cell],
            Self::AllowsFork { reply, cells }
            | Self::IgnoresThree { reply, three: cells }
            | Self::AllowsAttack { reply, marks: cells }
            | Self::ForcesFoul { block: reply, marks: cells }
            | Self::DrivenToLine { reply, line: cells } => {
                [reply].into_iter().chain(cells.iter()).collect()
            }
            Self::KeepsWin { next } => next.into_iter().collect(),
            Self::TakesRoom { .. } | Self::Mirrors | Self::Quiet => Vec::new(),
        }
    }
}
