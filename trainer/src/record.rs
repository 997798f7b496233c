use std::{error::Error, fmt, str::FromStr};

use tictactoe_engine::{Cell, Game};

/// A game, with the search's opinion before each of the moves after its opening.
pub struct Record {
    /// It may end where the search saw the result.
    pub game: Game,
    /// The points that the side on turn could expect.
    pub scores: Vec<f32>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, scores: Vec::new() }
    }
}

/// A line of a file of games: the game's id, and then its scores.
impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.game.id())?;
        for score in &self.scores {
            write!(formatter, " {score}")?;
        }
        Ok(())
    }
}

impl FromStr for Record {
    type Err = Box<dyn Error>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut words = line.split_whitespace();
        let game = Game::from_id(words.next().ok_or("a line has no game")?)?;
        let scores: Vec<f32> = words.map(str::parse).collect::<Result<_, _>>()?;
        if scores.len() > game.moves().len() {
            return Err("a game has more scores than moves".into());
        }
        Ok(Self { game, scores })
    }
}

impl Record {
    pub fn push(&mut self, cell: Cell, score: f32) {
        self.game = self.game.play(cell).expect("the search plays legal moves");
        self.scores.push(score);
    }

    pub fn opening(&self) -> usize {
        self.game.moves().len() - self.scores.len()
    }

    /// What to expect before each move: its score, drawn towards the later ones. The smaller
    /// `fading` is, the further ahead that looks.
    pub fn targets(&self, fading: f32) -> Vec<f32> {
        let mut targets = self.scores.clone();
        for at in (1..targets.len()).rev() {
            targets[at - 1] += (1.0 - fading) * (1.0 - targets[at] - targets[at - 1]);
        }
        targets
    }
}
