//! Swap2, the opening by which clubs make five in a row fair.
//!
//! One player places three stones. The other takes a side, or places two more and leaves that choice to
//! the first. The players keep their marks, so a choice settles which mark the opener has.

use std::{fmt, str::FromStr};

use super::{Game, Mark, Rules};

const FIVE: u8 = 5;

/// What a player does in swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Swap2Choice {
    /// Places the first three stones, which is all that can be done on the empty board.
    PlaceThree,
    /// Takes the opener's side.
    First,
    /// Takes the other side, and so moves next.
    Second,
    /// Places the next two stones, and leaves the choice of sides to the opponent.
    PlaceTwo,
}

impl Swap2Choice {
    /// In snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::PlaceThree => "place_three",
            Self::First => "first",
            Self::Second => "second",
            Self::PlaceTwo => "place_two",
        }
    }
}

impl fmt::Display for Swap2Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a choice between stones and sides, in any case and with spaces around.
impl FromStr for Swap2Choice {
    type Err = Swap2Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_lowercase().replace(['-', ' '], "_");
        let mut choices = Swap2Step::ChooseAfterThree.choices().iter().copied();
        choices.find(|choice| choice.name() == name).ok_or(Swap2Error::UnknownChoice)
    }
}

/// Why something cannot be done in swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Swap2Error {
    /// The game is not [one that has it](Rules::has_swap2).
    #[error("swap2 is played only where five in a row wins")]
    OtherGame,
    /// The board has this many marks.
    #[error("swap2 has a choice to make on a board of 0, 3 or 5 marks, and this one has {0}")]
    Marks(usize),
    /// Something else is due at this step.
    #[error("{}", .0.what_is_due())]
    WrongStep(Swap2Step),
    /// The text names no choice.
    #[error("the choices are first, second and place_two")]
    UnknownChoice,
}

impl Rules {
    /// Whether a game may open by swap2: wherever five in a row wins.
    pub fn has_swap2(self) -> bool {
        self.win_length() == FIVE
    }
}

/// How far swap2 has come. Until sides are chosen, the game's opener is the mark that placed first.
///
/// ```
/// use tictactoe_engine::{Game, Mark, Rules, Swap2Choice, Swap2Step};
///
/// let mut game = Game::new(Rules::new(15, None)?, Mark::X);
/// let mut step = Swap2Step::PlaceThree;
/// for cell in [1, 113, 40] {
///     game = game.play(cell)?;
///     step = step.after_a_stone(&game);
/// }
/// assert_eq!(step.actor(&game), Mark::O);
/// let (game, next) = step.choose(Swap2Choice::First, &game)?;
/// assert_eq!((game.position().first(), next), (Mark::O, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2Step {
    /// The first player places the opener's stone, the other side's, and the opener's.
    PlaceThree,
    /// The second player takes a side, or chooses to place two.
    ChooseAfterThree,
    /// The second player places the other side's stone, and the opener's.
    PlaceTwo,
    /// The first player takes a side.
    ChooseAfterFive,
}

impl Swap2Step {
    /// The mark of the player who must act.
    pub fn actor(self, game: &Game) -> Mark {
        let placer = game.position().first();
        match self {
            Self::PlaceThree | Self::ChooseAfterFive => placer,
            Self::ChooseAfterThree | Self::PlaceTwo => placer.opponent(),
        }
    }

    /// How many stones that player still has to place.
    pub fn stones_left(self, game: &Game) -> usize {
        let due: usize = match self {
            Self::PlaceThree | Self::ChooseAfterThree => 3,
            Self::PlaceTwo | Self::ChooseAfterFive => 5,
        };
        due.saturating_sub(game.moves().len())
    }

    /// What that player may choose: nothing while there are stones to place.
    pub fn choices(self) -> &'static [Swap2Choice] {
        match self {
            Self::PlaceThree | Self::PlaceTwo => &[],
            Self::ChooseAfterThree => {
                &[Swap2Choice::First, Swap2Choice::Second, Swap2Choice::PlaceTwo]
            }
            Self::ChooseAfterFive => &[Swap2Choice::First, Swap2Choice::Second],
        }
    }

    /// The step of a `game` in which a stone has just been placed.
    pub fn after_a_stone(self, game: &Game) -> Self {
        match self {
            Self::PlaceThree if self.stones_left(game) == 0 => Self::ChooseAfterThree,
            Self::PlaceTwo if self.stones_left(game) == 0 => Self::ChooseAfterFive,
            _ => self,
        }
    }

    /// The game after the actor's `choice`, and the next step unless the sides are chosen. The game
    /// must have begun on the empty board.
    ///
    /// # Errors
    ///
    /// If that is not one of [`Self::choices`].
    pub fn choose(
        self,
        choice: Swap2Choice,
        game: &Game,
    ) -> Result<(Game, Option<Self>), Swap2Error> {
        if !self.choices().contains(&choice) {
            return Err(Swap2Error::WrongStep(self));
        }
        let opener = match choice {
            Swap2Choice::First => self.actor(game),
            Swap2Choice::Second => self.actor(game).opponent(),
            Swap2Choice::PlaceThree | Swap2Choice::PlaceTwo => {
                return Ok((*game, Some(Self::PlaceTwo)));
            }
        };
        let mut chosen = Game::new(game.position().rules(), opener);
        for &cell in game.moves() {
            chosen.push(cell);
        }
        Ok((chosen, None))
    }

    fn what_is_due(self) -> &'static str {
        match self {
            Self::PlaceThree => "the first three stones must be placed before any choice",
            Self::ChooseAfterThree => "a choice is due: first, second or place_two",
            Self::PlaceTwo => "the two further stones must be placed before a side is chosen",
            Self::ChooseAfterFive => "a side must be chosen: first or second",
        }
    }
}
