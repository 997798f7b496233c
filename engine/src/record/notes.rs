use super::GameInfo;
use crate::game::Cell;

/// What an SGF file is to say besides the moves.
///
/// ```
/// use tictactoe_engine::{Game, Mark, Notes, Rules};
///
/// let mut notes = Notes::default();
/// notes.info.x_name = Some("Host".into());
/// let game = Game::new(Rules::new(15, None)?, Mark::X).play(113)?;
/// assert!(game.annotated_sgf(&notes).unwrap().contains("PB[Host]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The players, the date and the result. Where the moves end the game, they give the result.
    pub info: GameInfo,
    /// Each player's time for the whole game.
    pub game_seconds: Option<u64>,
    /// Any other rule of the clock, in words.
    pub overtime: Option<String>,
    /// From [`Report::comments`](crate::Report::comments).
    pub comments: Vec<Comment>,
}

/// What is said of a bad move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// Which move, from 1.
    pub(crate) number: usize,
    pub(crate) is_blunder: bool,
    pub(crate) remark: Remark,
    pub(crate) better_move: Cell,
    pub(crate) on_the_better_move: Remark,
}

/// A text, with the cells that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub text: String,
    pub labels: Vec<(Cell, String)>,
}
