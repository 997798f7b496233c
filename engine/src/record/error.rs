use super::Record;
use crate::game::{Foul, MoveError, RulesError, Shape, Variant};

const MOST_QUOTED_CHARS: usize = 24;

/// Why a game file cannot be played. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// It is longer than [`Record::MAX_BYTES`].
    #[error("a game file may have at most {} bytes", Record::MAX_BYTES)]
    TooLarge,
    /// It holds nothing but white space.
    #[error("the game file is empty")]
    Empty,
    /// Its `CA` has this value, which names no charset.
    #[error(
        "the file's CA[{0}] is no charset that is known here; save it in UTF-8, with CA[UTF-8]"
    )]
    Charset(String),
    /// It is in neither format.
    #[error(
        "this is neither SGF, which begins with \"(;\", nor PSQ, which begins with \"Piskvorky\""
    )]
    NotARecord,
    /// It breaks its format in this way.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It holds this many games, and none of them was picked.
    #[error("the file holds {0} game(s), so give a record number from 1 to {0}")]
    WhichGame(usize),
    /// It names another game or rule, in this property or league.
    #[error(
        "the file's {0} is no game or rule that is played here; to read it anyway, give the variant: standard, exact_five, caro or renju"
    )]
    OtherGame(String),
    /// A side of its board is not within [`Shape::SIDES`].
    #[error(
        "the file's board is {width}×{height}, but each side must be from {} to {} cells",
        Shape::MIN_SIDE,
        Shape::MAX_SIDE
    )]
    Size {
        /// Cells in a row.
        width: i64,
        /// Cells in a column.
        height: i64,
    },
    /// There are no such rules.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// This move is a pass, and play goes on after it.
    #[error("move {0} is a pass, which these rules do not have")]
    Pass(usize),
    /// Its set-up stones cannot have been played in turns before the first move.
    #[error("the set-up stones fit no turn order")]
    SetUp,
    /// This move is by the side that moved last.
    #[error("move {0} is out of turn")]
    OutOfTurn(usize),
    /// A move is on a cell that holds a mark.
    #[error("move {number} is on {label}, which is taken")]
    Taken {
        /// Which move.
        number: usize,
        /// Its cell.
        label: String,
    },
    /// This move comes after the end, in every variant.
    #[error("move {0} comes after the end of the game")]
    AfterTheEnd(usize),
    /// A move comes after the end, but not in another variant.
    #[error(
        "move {number} comes after the end of the game by these rules; to play all the moves, give the variant {variant}"
    )]
    OtherVariant {
        /// Which move.
        number: usize,
        /// One in which every move can be played.
        variant: Variant,
    },
    /// A move is a foul in renju, and the file goes on after it.
    #[error(
        "move {number} is {foul}, which ends a game of renju; to play all the moves, give the variant {variant}"
    )]
    Foul {
        /// Which move.
        number: usize,
        /// Which foul.
        foul: Foul,
        /// One in which every move can be played.
        variant: Variant,
    },
    /// A move breaks the rules in another way.
    #[error("move {number} cannot be played: {cause}")]
    Illegal {
        /// Which move.
        number: usize,
        /// Why.
        cause: MoveError,
    },
}

impl RecordError {
    pub(super) fn damaged(cause: impl Into<String>) -> Self {
        Self::Damaged(cause.into())
    }
}

/// As much of a file's text as a refusal shows: the start of its first line.
pub(super) fn quoted(text: &str) -> String {
    let line = text.trim_start().chars().take_while(|char| !char.is_control());
    line.take(MOST_QUOTED_CHARS).collect()
}
