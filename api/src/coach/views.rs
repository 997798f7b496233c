use serde::Serialize;
use tictactoe_engine::{
    Candidate, Cell, CellSet, Evaluation, Explanation, Game, Mark, Outcome, Position, Puzzle,
    Report, ReportedMove, Rules, Step, question::PuzzleQuestion,
};
use utoipa::ToSchema;

use crate::{
    analysis::views::{BetterView, OutcomeView},
    games::views::GameView,
};

/// How a game stands for the side on `turn`. A finished game has nulls and an empty `line`.
#[derive(Serialize, ToSchema)]
#[schema(as = Evaluation)]
pub struct EvaluationView {
    #[schema(required)]
    turn: Option<Mark>,
    /// Whether the game is solved.
    exact: bool,
    /// If it is not `exact`, null unless the outcome is proved against every defence.
    #[schema(required)]
    outcome: Option<OutcomeView>,
    /// Both sides' moves to the end of a win or a loss; if it is not `exact`, at most so many.
    #[schema(required)]
    plies: Option<u8>,
    /// The points to expect: 1, 0.5 or 0 with an `outcome`, and otherwise an estimate.
    #[schema(required, minimum = 0, maximum = 1)]
    score: Option<f64>,
    /// A cell (from 1) that `hard` would choose.
    #[schema(required)]
    best_move: Option<u16>,
    /// The expected play from `best_move` on. That of a win or a loss runs to the end.
    #[schema(value_type = Vec<u32>)]
    line: Vec<Cell>,
    /// The `top` best moves, from `best_move` down.
    candidates: Vec<CandidateView>,
}

/// How the game stands for the side on `turn` if it plays this cell.
#[derive(Serialize, ToSchema)]
#[schema(as = Candidate)]
struct CandidateView {
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// The position in `board`, from 0.
    index: usize,
    /// As in Evaluation.
    #[schema(minimum = 0, maximum = 1)]
    score: f64,
    /// Null unless it is exact or proved.
    #[schema(required)]
    outcome: Option<OutcomeView>,
    /// As in Evaluation, this move included.
    #[schema(required)]
    plies: Option<u8>,
    /// The expected play from this move on. That of a win or a loss runs to the end.
    #[schema(value_type = Vec<u32>)]
    line: Vec<Cell>,
}

impl EvaluationView {
    pub fn new(position: &Position, evaluation: Evaluation) -> Self {
        Self {
            turn: position.turn(),
            exact: position.rules().is_solved(),
            outcome: evaluation.outcome.map(OutcomeView::from),
            plies: evaluation.outcome.and_then(Outcome::plies),
            score: Some(evaluation.score),
            best_move: evaluation.line.first().map(|cell| cell.number()),
            line: evaluation.line,
            candidates: evaluation.candidates.into_iter().map(CandidateView::from).collect(),
        }
    }

    /// A finished game needs no search.
    pub fn if_finished(position: &Position) -> Option<Self> {
        position.turn().is_none().then(|| Self {
            turn: None,
            exact: position.rules().is_solved(),
            outcome: None,
            plies: None,
            score: None,
            best_move: None,
            line: Vec::new(),
            candidates: Vec::new(),
        })
    }
}

impl From<Candidate> for CandidateView {
    fn from(Candidate { cell, outcome, score, line, .. }: Candidate) -> Self {
        let plies = outcome.and_then(Outcome::plies);
        let outcome = outcome.map(OutcomeView::from);
        Self { cell: cell.number(), index: cell.index(), score, outcome, plies, line }
    }
}

/// The story of a game.
#[derive(Serialize, ToSchema)]
#[schema(as = Report)]
pub struct ReportView {
    /// Whether the game is solved.
    exact: bool,
    /// The `number` of a blunder that the side which lost, or stands lost, never recovered from, or
    /// else of its last move with a fair chance. Null in a draw, in an open game, and if that side was lost from the start.
    #[schema(required)]
    deciding_move: Option<usize>,
    /// Whether no single move lost the game, so that `deciding_move` is only about where it slipped.
    /// Otherwise that move is a `mistake` or a `blunder`.
    gradual: bool,
    /// In the order played, from the move `from` on.
    moves: Vec<ReportedMoveView>,
}

/// A move that was played. Scores and outcomes are for the player who made it.
#[derive(Serialize, ToSchema)]
#[schema(as = ReportedMove)]
struct ReportedMoveView {
    /// From 1.
    number: usize,
    mark: Mark,
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// The position in `board`, from 0.
    index: usize,
    /// The column's letter and the row's number, from `a1` at the top left.
    label: String,
    /// The game after this move.
    #[schema(max_length = 640)]
    id: String,
    /// The points to expect with the best move.
    #[schema(minimum = 0, maximum = 1)]
    score_before: f64,
    /// The points to expect after this move.
    #[schema(minimum = 0, maximum = 1)]
    score_after: f64,
    /// Null unless it is exact or proved.
    #[schema(required)]
    outcome_before: Option<OutcomeView>,
    /// Null unless it is exact or proved.
    #[schema(required)]
    outcome_after: Option<OutcomeView>,
    /// A cell (from 1); this move's own if no better one is known. Where all lose equally soon, a block.
    best_move: u16,
    /// `best`, `good`, `inaccuracy`, `mistake` or `blunder`; more may be added.
    verdict: &'static str,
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

impl ReportedMoveView {
    fn new(rules: Rules, number: usize, played: &ReportedMove, id: String) -> Self {
        Self {
            number,
            mark: played.mark,
            cell: played.cell.number(),
            index: played.cell.index(),
            label: rules.shape().label(played.cell),
            id,
            score_before: played.score_before,
            score_after: played.score_after,
            outcome_before: played.outcome_before.map(OutcomeView::from),
            outcome_after: played.outcome_after.map(OutcomeView::from),
            best_move: played.best_move.number(),
            verdict: played.grade.name(),
            reason: played.reason.name(),
            cells: played.reason.cells(),
            text: played.text(rules),
            better: played.better().map(|better| BetterView::new(rules, better)),
        }
    }
}

impl ReportView {
    pub fn new(game: &Game, report: &Report) -> Self {
        let rules = game.position().rules();
        let ids = game.ids_after_each_move().skip(report.from - 1);
        let moves = report.moves.iter().zip(ids).zip(report.from..);
        Self {
            exact: rules.is_solved(),
            deciding_move: report.deciding_move,
            gradual: report.gradual,
            moves: moves
                .map(|((played, id), number)| ReportedMoveView::new(rules, number, played, id))
                .collect(),
        }
    }
}

/// The last move of a game, as a report tells it, with the play that shows its reason.
#[derive(Serialize, ToSchema)]
#[schema(as = Explanation)]
pub struct ExplanationView {
    #[serde(flatten)]
    played: ReportedMoveView,
    /// Cells (from 1), from the opponent's reply on. That of a win or a loss runs to the end.
    #[schema(value_type = Vec<u32>)]
    line: Vec<Cell>,
    /// The first nine moves of `line`, to be shown one by one.
    steps: Vec<StepView>,
}

/// A move of a line.
#[derive(Serialize, ToSchema)]
#[schema(as = Step)]
struct StepView {
    mark: Mark,
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// What it does, such as `blocks` or `fork`; more may be added.
    reason: &'static str,
    /// The cells (from 1) that the reason is about.
    #[schema(value_type = Vec<u32>)]
    cells: Vec<Cell>,
    /// The reason in plain English. The wording may change.
    #[schema(max_length = 300)]
    text: String,
}

impl ExplanationView {
    pub fn new(game: &Game, explanation: Explanation) -> Self {
        let rules = game.position().rules();
        let steps = explanation.steps().iter().map(|step| StepView::new(rules, step)).collect();
        let mut played =
            ReportedMoveView::new(rules, game.moves().len(), &explanation.played, game.id());
        if let Some(better) = &mut played.better {
            better.line = explanation.better_line;
        }
        Self { played, line: explanation.line, steps }
    }
}

impl StepView {
    fn new(rules: Rules, step: &Step) -> Self {
        Self {
            mark: step.mark,
            cell: step.cell.number(),
            reason: step.reason.name(),
            cells: step.reason.cells(),
            text: step.text(rules),
        }
    }
}

/// A game in which the side on `turn` can force a win. All of this is proved.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub struct PuzzleView {
    game: GameView,
    /// The win takes this many moves of the winner's, and no fewer.
    win_in: u8,
    /// Cells (from 1): the winner's moves and the longest defence in turn, to the end of the game.
    /// At each of the winner's turns but the last, no other move wins in time.
    #[schema(value_type = Vec<u32>)]
    solution: Vec<Cell>,
    /// Every cell (from 1) that wins at the winner's last turn.
    #[schema(value_type = Vec<u32>)]
    finishing_moves: CellSet,
    /// It gives this puzzle again, within a release.
    #[schema(format = Int64, maximum = 4294967295_u32)]
    seed: u32,
}

impl PuzzleView {
    pub fn new(question: &PuzzleQuestion, puzzle: Puzzle) -> Self {
        Self {
            game: (&puzzle.game).into(),
            win_in: question.win_in,
            solution: puzzle.solution,
            finishing_moves: puzzle.finishing_moves,
            seed: question.seed,
        }
    }
}
