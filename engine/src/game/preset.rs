use super::{Rules, Variant};

/// A game that people know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// For programs.
    pub name: &'static str,
    /// For people.
    pub title: &'static str,
    /// The rules in one line.
    pub description: &'static str,
    /// The rules.
    pub rules: Rules,
}

impl Preset {
    /// Every preset: the standard boards from the smallest, and then the variants.
    pub const ALL: &[Self] = &[
        Self::new("3x3", "3×3", "Three in a row wins.", Rules::CLASSIC),
        Self::new("4x4", "4×4", "Four in a row wins.", Rules::of(4, 4)),
        Self::new("5x5", "5×5", "Four in a row, with room for traps.", Rules::of(5, 4)),
        Self::new("6x6", "6×6", "Four in a row, and the opener can force it.", Rules::of(6, 4)),
        Self::new("9x9", "9×9", "Five in a row on a small board.", Rules::of(9, 5)),
        Self::new("15x15", "15×15", "Five or more in a row, as in gomoku.", Rules::of(15, 5)),
        Self::new("19x19", "19×19", "Five or more in a row, on a Go board.", Rules::of(19, 5)),
        Self::new("20x20", "20×20", "Five or more in a row, as in Gomocup.", Rules::of(20, 5)),
        Self::new(
            "misere",
            "Misère",
            "Three in a row loses.",
            Rules::CLASSIC.played_as(Variant::Misere),
        ),
        Self::new(
            "vanishing",
            "Vanishing",
            "Your fourth mark removes your oldest.",
            Rules::CLASSIC.played_as(Variant::Vanishing),
        ),
        Self::new(
            "ultimate",
            "Ultimate",
            "Win three boards in a row. Each move picks the next board.",
            Rules::of(9, 3).played_as(Variant::Ultimate),
        ),
        Self::new(
            "exact_five",
            "Exactly five",
            "Five in a row wins, but six or more do not.",
            Rules::of(15, 5).played_as(Variant::ExactFive),
        ),
        Self::new(
            "caro",
            "Caro",
            "Exactly five win, unless both ends are blocked.",
            Rules::of(15, 5).played_as(Variant::Caro),
        ),
        Self::new(
            "renju",
            "Renju",
            "Five in a row, but the opener may not make six, two fours or two threes.",
            Rules::of(15, 5).played_as(Variant::Renju),
        ),
    ];

    const fn new(
        name: &'static str,
        title: &'static str,
        description: &'static str,
        rules: Rules,
    ) -> Self {
        Self { name, title, description, rules }
    }
}
