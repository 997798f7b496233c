use serde::Serialize;
use utoipa::ToSchema;

use crate::games::views::GameStatus;
use tictactoe_engine::{
    Analysis, Cell, CellSet, Game, Mark, MoveAnalysis, MoveReview, Outcome, Position, Rules, Step,
    Verdict,
};

/// The exact result of every legal move.
#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView {
    /// Cells in a row; the same as `width`.
    size: u8,
    /// Cells in a row.
    width: u8,
    /// Cells in a column.
    height: u8,
    /// Marks in a row that make a line.
    win_length: u8,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`; more may be added.
    variant: &'static str,
    /// Left to right and top to bottom; null is an empty cell.
    board: Vec<Option<Mark>>,
    status: GameStatus,
    /// Who moves next; null once the game is over.
    #[schema(required)]
    turn: Option<Mark>,
    /// Null unless the game is won.
    #[schema(required)]
    winner: Option<Mark>,
    /// For the player on `turn`; null once the game is over.
    #[schema(required)]
    outcome: Option<OutcomeView>,
    /// Both sides' moves to the end under best play; null for a draw or a finished game.
    #[schema(required)]
    plies: Option<u8>,
    /// The cells (from 1) that reach `outcome` in `plies`, ascending.
    #[schema(value_type = Vec<u32>)]
    best_moves: CellSet,
    /// Every legal move, best first and then by cell.
    moves: Vec<AnalysedMove>,
}

/// How the game ends under best play, for the player who makes the move.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Outcome)]
pub enum OutcomeView {
    Win,
    Draw,
    Loss,
}

/// What one legal move leads to.
#[derive(Serialize, ToSchema)]
struct AnalysedMove {
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// The position in `board`, from 0.
    index: usize,
    /// From 1.
    row: u8,
    /// From 1.
    col: u8,
    outcome: OutcomeView,
    /// Both sides' moves to the end under best play, this one included; null for a draw.
    #[schema(required)]
    plies: Option<u8>,
    verdict: Verdict,
}

/// A verdict on each move of a game.
#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewView {
    /// In the order played, from the game's start.
    moves: Vec<ReviewedMove>,
}

/// A move that was played. Both outcomes are for the player who made it.
#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// The game after this move.
    #[schema(max_length = 640)]
    id: String,
    mark: Mark,
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// The position in `board`, from 0.
    index: usize,
    /// From 1.
    row: u8,
    /// From 1.
    col: u8,
    /// The column's letter and the row's number, from `a1` at the top left.
    label: String,
    verdict: Verdict,
    outcome_before: OutcomeView,
    outcome_after: OutcomeView,
    /// The cells (from 1) that would have been best, ascending.
    #[schema(value_type = Vec<u32>)]
    best_moves: CellSet,
    /// Why the move is good or bad, such as `missed_block` or `fork`; more may be added.
    reason: &'static str,
    /// The cells (from 1) that the reason is about.
    #[schema(value_type = Vec<u32>)]
    cells: Vec<Cell>,
    /// The reason in up to three short English sentences. The wording may change.
    #[schema(max_length = 300)]
    text: String,
    /// What the best move would have done. Null unless the move is an `inaccuracy` or worse.
    #[schema(required)]
    better: Option<BetterView>,
}

/// The best move, told as if it had been played.
#[derive(Serialize, ToSchema)]
#[schema(as = Better)]
pub struct BetterView {
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// What it does, such as `blocks` or `fork`; more may be added.
    reason: &'static str,
    /// The cells (from 1) that the reason is about.
    #[schema(value_type = Vec<u32>)]
    cells: Vec<Cell>,
    /// The reason in up to three short English sentences. The wording may change.
    #[schema(max_length = 300)]
    text: String,
    /// In an explanation, cells (from 1) from the opponent's reply on. Elsewhere it is empty.
    #[schema(value_type = Vec<u32>)]
    pub line: Vec<Cell>,
}

impl BetterView {
    pub fn new(rules: Rules, better: Step) -> Self {
        Self {
            cell: better.cell.number(),
            reason: better.reason.name(),
            cells: better.reason.cells(),
            text: better.text(rules),
            line: Vec::new(),
        }
    }
}

impl From<Outcome> for OutcomeView {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win { .. } => Self::Win,
            Outcome::Draw => Self::Draw,
            Outcome::Loss { .. } => Self::Loss,
        }
    }
}

impl AnalysisView {
    pub fn new(position: &Position, analysis: &Analysis) -> Self {
        let rules = position.rules();
        let analysed = |&MoveAnalysis { cell, outcome, verdict, .. }| {
            let (row, col) = rules.row_col(cell);
            let plies = outcome.plies();
            let outcome = outcome.into();
            AnalysedMove {
                cell: cell.number(),
                index: cell.index(),
                row,
                col,
                outcome,
                plies,
                verdict,
            }
        };
        Self {
            size: rules.size(),
            width: rules.shape().width(),
            height: rules.shape().height(),
            win_length: rules.win_length(),
            variant: rules.variant().name(),
            board: position.board().marks().collect(),
            status: position.status().into(),
            turn: position.turn(),
            winner: position.winner(),
            outcome: analysis.outcome().map(OutcomeView::from),
            plies: analysis.outcome().and_then(Outcome::plies),
            best_moves: analysis.best_moves(),
            moves: analysis.moves().iter().map(analysed).collect(),
        }
    }
}

impl ReviewView {
    pub fn new(game: &Game, moves: &[MoveReview]) -> Self {
        let rules = game.position().rules();
        let reviewed = |(played, id): (&MoveReview, String)| {
            let (row, col) = rules.row_col(played.cell);
            ReviewedMove {
                id,
                mark: played.mark,
                cell: played.cell.number(),
                index: played.cell.index(),
                row,
                col,
                verdict: played.verdict,
                outcome_before: played.before.into(),
                outcome_after: played.after.into(),
                best_moves: played.best_moves,
                label: rules.shape().label(played.cell),
                reason: played.reason.name(),
                cells: played.reason.cells(),
                text: played.text(rules),
                better: played.better().map(|better| BetterView::new(rules, better)),
            }
        };
        Self { moves: moves.iter().zip(game.ids_after_each_move()).map(reviewed).collect() }
    }
}
