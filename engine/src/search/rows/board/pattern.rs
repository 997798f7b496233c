//! What a mark on a free cell would make: along one direction a [`Pattern`], and along all four
//! a [`Threat`].
//!
//! The names are those of five in a row. For any length, a "four" lacks one mark and a "three" two.

use std::sync::{LazyLock, OnceLock};

use crate::game::{End, Line, Role, Rules, Variant, Winning};

/// Ordered by strength. Among the ones and twos, more spans stay open towards the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Dead,
    NarrowOne,
    One,
    WideOne,
    BlockedTwo,
    NarrowTwo,
    Two,
    WideTwo,
    BlockedThree,
    /// One cell would make it an open four.
    Three,
    /// Several would.
    WideThree,
    Four,
    /// No one mark stops it.
    OpenFour,
    Five,
    /// For renju's opener: an overline, or two fours on this one line.
    Foul,
}

impl Pattern {
    /// For renju's opener. It is one, unless it makes five or a three is false.
    pub(super) fn may_be_a_foul(patterns: [u8; 4]) -> bool {
        let count = |least: Self, most: Self| {
            patterns.iter().filter(|pattern| (least as u8..=most as u8).contains(pattern)).count()
        };
        count(Self::Foul, Self::Foul) > 0
            || count(Self::Four, Self::OpenFour) > 1
            || count(Self::Three, Self::WideThree) > 1
    }
}

/// Those that codes are made of, which [`Pattern::Foul`] is not.
pub const PATTERNS: usize = Pattern::Five as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    TwoThrees,
    /// A four that builds nothing else.
    BareFour,
    Four,
    FourAndThree,
    /// Two cells would then win, and only one can be blocked.
    Fork,
    Five,
}

pub(crate) const THREATS: usize = Threat::Five as usize + 1;

/// The cells around a free one in one direction, as bit sets with that cell at bit `length`.
#[derive(Clone, Copy)]
struct Stretch {
    own: u64,
    opposing: u64,
    walls: u64,
    length: u8,
    winning: Winning,
}

impl Stretch {
    /// As the first of the two sides sees it. A wall is held by both.
    fn new([own, opposing]: [u64; 2], length: u8, winning: Winning) -> Self {
        let walls = own & opposing;
        let own = own & !walls | 1 << length;
        Self { own, opposing: opposing & !walls, walls, length, winning }
    }

    fn counts(self, ends: [u64; 2]) -> bool {
        let end = |bit: u64| match (bit & self.own != 0, bit & self.opposing != 0) {
            (true, _) => End::Own,
            (_, true) => End::Opposing,
            _ => End::FreeOrEdge,
        };
        self.winning.between(ends.map(end))
    }

    /// Each span through the middle that would win if it were filled: its gaps, and its ends.
    fn spans(self) -> impl Iterator<Item = (u64, [u64; 2])> + Clone {
        let span = move |at: u8| {
            (((1_u64 << self.length) - 1) << at, [1_u64 << (at - 1), 1 << (at + self.length)])
        };
        let is_open = move |&(span, ends): &(u64, _)| {
            span & (self.opposing | self.walls) == 0 && self.counts(ends)
        };
        (1..=self.length)
            .map(span)
            .filter(is_open)
            .map(move |(span, ends)| (span & !self.own, ends))
    }

    /// Whether it has fours that no one opposing mark stops.
    fn is_unstoppable(self) -> bool {
        let stoppers = |(gap, ends): (u64, [u64; 2])| {
            let spoils = |&end: &u64| {
                end & self.walls == 0
                    && !Self { opposing: self.opposing | end, ..self }.counts(ends)
            };
            ends.into_iter().filter(spoils).fold(gap, |stoppers, end| stoppers | end)
        };
        let fours = self.spans().filter(|(gaps, _)| gaps.is_power_of_two());
        fours.map(stoppers).reduce(|all, these| all & these) == Some(0)
    }

    /// The middle is already held.
    fn pattern(self) -> Pattern {
        let gaps = self.spans().map(|(gaps, _)| gaps);
        let Some(fewest) = gaps.clone().map(u64::count_ones).min() else { return Pattern::Dead };
        let nearest = gaps.filter(|gaps| gaps.count_ones() == fewest);
        match (fewest, nearest.clone().count()) {
            (0, _) => Pattern::Five,
            (1, _) if self.is_unstoppable() => Pattern::OpenFour,
            (1, _) => Pattern::Four,
            (2, _) => {
                let gaps = nearest.fold(0, |all, gaps| all | gaps);
                let opens = |bit: &u8| {
                    gaps >> bit & 1 == 1
                        && Self { own: self.own | 1 << bit, ..self }.is_unstoppable()
                };
                match (1..2 * self.length).filter(opens).count() {
                    0 => Pattern::BlockedThree,
                    1 => Pattern::Three,
                    _ => Pattern::WideThree,
                }
            }
            (3, 1) => Pattern::BlockedTwo,
            (3, 2) => Pattern::NarrowTwo,
            (3, 3) => Pattern::Two,
            (3, _) => Pattern::WideTwo,
            (4, 5..) => Pattern::WideOne,
            (4, 3..) => Pattern::One,
            _ => Pattern::NarrowOne,
        }
    }

    /// The same for renju's opener, whose only open four is a straight one.
    fn openers_pattern(self) -> Pattern {
        let free = !(self.own | self.opposing | self.walls);
        let line = Line { own: self.own as u16, free: free as u16 };
        match self.pattern() {
            _ if line.is_overline() || line.fours().count() > 1 => Pattern::Foul,
            Pattern::Three | Pattern::WideThree => match line.straight_fours().count() {
                0 => Pattern::BlockedThree,
                1 => Pattern::Three,
                _ => Pattern::WideThree,
            },
            pattern => pattern,
        }
    }
}

/// Gives the patterns of two sides in one byte, the first in the low half. A wall is held by both.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    /// For lines of up to five: a table by the nine cells around, as `first | second << 9`.
    Near(&'static [u8; 1 << 18]),
    /// Where the ends of a five matter: by the ten others of eleven, as `first | second << 10`.
    Far(&'static [u8; 1 << 20]),
    /// Longer lines have too many neighbours for a table.
    Afresh { length: u8 },
}

impl Reader {
    pub fn new(rules: Rules) -> Self {
        static NEAR: [OnceLock<Box<[u8; 1 << 18]>>; 3] = [const { OnceLock::new() }; _];
        static FAR: [OnceLock<Box<[u8; 1 << 20]>>; Variant::ALL.len()] =
            [const { OnceLock::new() }; _];
        let length = rules.win_length();
        let winning = rules.winning(Role::Opener);
        if winning != Winning::ANY_RUN {
            let with_middle = |others: u64| others & 31 | others >> 5 << 6;
            let read = |marks: [u64; 2]| match rules.variant() {
                Variant::Renju => classify_in_renju(marks.map(with_middle), winning),
                _ => classify(marks.map(with_middle), 5, winning),
            };
            return Self::Far(FAR[rules.variant() as usize].get_or_init(|| table(10, 5, read)));
        }
        let read = |marks: [u64; 2]| {
            classify(marks.map(|marks| marks << 1 >> (5 - length)), length, winning)
        };
        match NEAR.get(usize::from(length - 3)) {
            Some(slot) => Self::Near(slot.get_or_init(|| table(9, 4, read))),
            None => Self::Afresh { length },
        }
    }

    /// The patterns at the free cell `bit` of a line that holds each side's `marks`.
    #[inline(always)]
    pub fn read(self, marks: [u64; 2], bit: u8) -> u8 {
        match self {
            Self::Near(table) => {
                table[(marks[0] >> (bit - 4) & 511 | (marks[1] >> (bit - 4) & 511) << 9) as usize]
            }
            Self::Far(table) => {
                let [first, second] =
                    marks.map(|marks| marks >> (bit - 5) & 31 | marks >> (bit - 4) & 31 << 5);
                table[(first | second << 10) as usize]
            }
            Self::Afresh { length } => {
                classify(marks.map(|marks| marks >> (bit - length)), length, Winning::ANY_RUN)
            }
        }
    }
}

fn classify([first, second]: [u64; 2], length: u8, winning: Winning) -> u8 {
    let of = |marks| Stretch::new(marks, length, winning).pattern() as u8;
    of([first, second]) | of([second, first]) << 4
}

fn classify_in_renju([opener, other]: [u64; 2], openers_winning: Winning) -> u8 {
    let openers = Stretch::new([opener, other], 5, openers_winning).openers_pattern();
    let others = Stretch::new([other, opener], 5, Winning::ANY_RUN).pattern();
    openers as u8 | (others as u8) << 4
}

/// Fills in only what can occur: walls that reach inwards from the ends. `left` of the `cells`
/// lie before the middle.
fn table<const SIZE: usize>(cells: u8, left: u8, read: impl Fn([u64; 2]) -> u8) -> Box<[u8; SIZE]> {
    let all = (1_u64 << cells) - 1;
    let entry = |at: u64| {
        let marks = [at & all, at >> cells];
        let inside = all & !(marks[0] & marks[1]);
        let is_one_piece = ((inside >> inside.trailing_zeros().min(63)) + 1).is_power_of_two();
        let has_free_middle = cells != 2 * left + 1 || (marks[0] | marks[1]) >> left & 1 == 0;
        if is_one_piece && has_free_middle { read(marks) } else { 0 }
    };
    (0..SIZE as u64).map(entry).collect::<Box<[u8]>>().try_into().expect("it has that size")
}

/// A *pattern code* is the four patterns of a cell in any order, and this is how many there are.
pub const PATTERN_CODES: usize = PATTERNS * (PATTERNS + 1) * (PATTERNS + 2) * (PATTERNS + 3) / 24;

/// The patterns of each code, strongest first.
pub fn codes() -> impl Iterator<Item = [u8; 4]> {
    let all = (0..=u16::MAX).map(unpack);
    all.filter(|code| usize::from(code[0]) < PATTERNS && code.is_sorted_by(|a, b| a >= b))
}

/// A code's number, with its threat in the bits above. The first is that of a dead cell. The codes of
/// renju's opener are numbered after all the others, so that they have weights of their own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PatternCode(u16);

impl PatternCode {
    /// A power of two above every number, which spares the bounds checks.
    pub const SLOTS: usize = 1 << 13;

    fn new(number: usize, threat: Threat) -> Self {
        Self((number + threat as usize * Self::SLOTS) as u16)
    }

    pub fn number(self) -> usize {
        usize::from(self.0) % Self::SLOTS
    }

    /// Whether either side's threat is another in the second pair of codes.
    #[inline(always)]
    pub(crate) fn differ_in_threat(old: [Self; 2], new: [Self; 2]) -> bool {
        usize::from((old[0].0 ^ new[0].0) | (old[1].0 ^ new[1].0)) >= Self::SLOTS
    }

    pub fn threat(self) -> Threat {
        // This compiles to a mask, where an array of the threats is built anew at each call.
        match usize::from(self.0) / Self::SLOTS {
            0 => Threat::None,
            1 => Threat::Three,
            2 => Threat::TwoThrees,
            3 => Threat::BareFour,
            4 => Threat::Four,
            5 => Threat::FourAndThree,
            6 => Threat::Fork,
            _ => Threat::Five,
        }
    }
}

/// The code of four patterns in a nibble each.
pub(crate) type Codes = [PatternCode; 1 << 16];

pub(crate) static CODES: LazyLock<Codes> = LazyLock::new(|| {
    let codes: Vec<_> = codes().collect();
    std::array::from_fn(|packed| {
        let code = strongest_first(unpack(packed as u16));
        let number = codes.binary_search(&code);
        number.map_or(PatternCode(0), |number| PatternCode::new(number, threat_of(code)))
    })
});

/// Those of renju's opener.
pub(crate) static OPENERS_CODES: LazyLock<Codes> = LazyLock::new(|| {
    let codes: Vec<_> = codes().collect();
    std::array::from_fn(|packed| {
        let mut code = strongest_first(unpack(packed as u16));
        if code[0] >= Pattern::Foul as u8 {
            // It shares the code of a plain five, or else of a plain double four.
            let makes_five = code.contains(&(Pattern::Five as u8));
            let four = Pattern::Four as u8;
            code = if makes_five { [Pattern::Five as u8, 0, 0, 0] } else { [four, four, 0, 0] };
        }
        let number = codes.binary_search(&code).expect("every order of patterns has a code");
        PatternCode::new(PATTERN_CODES + number, openers_threat_of(code))
    })
});

fn strongest_first(mut patterns: [u8; 4]) -> [u8; 4] {
    patterns.sort_by(|a, b| b.cmp(a));
    patterns
}

fn unpack(patterns: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| (patterns >> shift & 15) as u8)
}

fn threat_of([best, next, ..]: [u8; 4]) -> Threat {
    let best_is = |least: Pattern| best >= least as u8;
    let next_is = |least: Pattern| next >= least as u8;
    if best_is(Pattern::Five) {
        Threat::Five
    } else if best_is(Pattern::OpenFour) || next_is(Pattern::Four) {
        Threat::Fork
    } else if best_is(Pattern::Four) && next_is(Pattern::Three) {
        Threat::FourAndThree
    } else if best_is(Pattern::Four) && next_is(Pattern::NarrowTwo) {
        Threat::Four
    } else if best_is(Pattern::Four) {
        Threat::BareFour
    } else if next_is(Pattern::Three) {
        Threat::TwoThrees
    } else if best_is(Pattern::Three) {
        Threat::Three
    } else {
        Threat::None
    }
}

/// What may be a foul is no fork. A double four still counts as a four, since a block can leave one.
fn openers_threat_of(code: [u8; 4]) -> Threat {
    match threat_of(code) {
        Threat::Fork if code[1] >= Pattern::Four as u8 => Threat::BareFour,
        Threat::Fork if Pattern::may_be_a_foul(code) => Threat::FourAndThree,
        threat => threat,
    }
}
