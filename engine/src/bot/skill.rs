use std::{fmt, str::FromStr};

/// How well the computer plays, on a dial from 0, which is `easy`, to 10, which is `hard`.
///
/// Which moves the skills between play may be tuned from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

impl Skill {
    /// The strongest.
    pub const MAX: Self = Self(10);

    /// The skill, if `number` is from 0 to 10.
    pub fn new(number: i64) -> Option<Self> {
        u8::try_from(number).ok().map(Self).filter(|&skill| skill <= Self::MAX)
    }

    /// From 0 to 10.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The text names no skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a skill is a whole number from 0 to {}", Skill::MAX)]
#[non_exhaustive]
pub struct ParseSkillError;

impl FromStr for Skill {
    type Err = ParseSkillError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().ok().and_then(Self::new).ok_or(ParseSkillError)
    }
}
