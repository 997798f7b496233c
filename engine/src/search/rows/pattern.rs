//! What a mark on a free cell would make: along one direction a [`Pattern`], and along all four
//! a [`Threat`].
//!
//! The names are those of five in a row. For any length, a "four" lacks one mark and a "three" two.

use std::sync::{LazyLock, OnceLock};

/// Ordered by strength. Among the ones and twos, more windows stay open towards the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pattern {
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
    /// Two cells would complete it.
    OpenFour,
    Five,
}

pub(super) const PATTERNS: usize = Pattern::Five as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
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

pub(super) const THREATS: usize = Threat::Five as usize + 1;

/// The pattern at the middle of `2 * length - 1` cells, of which `own` and `blocked` are bit sets.
pub(super) fn classify(own: u64, blocked: u64, length: u8) -> Pattern {
    let own = own | 1 << (length - 1);
    let open =
        (0..length).map(|at| ((1 << length) - 1) << at).filter(|window| window & blocked == 0);
    let gaps = open.map(|window: u64| window & !own);
    let Some(fewest) = gaps.clone().map(u64::count_ones).min() else { return Pattern::Dead };
    let nearest = gaps.filter(|gaps| gaps.count_ones() == fewest);
    let all = |gaps: &mut dyn Iterator<Item = u64>| gaps.fold(0, |all, gaps| all | gaps);
    match (fewest, nearest.clone().count()) {
        (0, _) => Pattern::Five,
        (1, _) if all(&mut nearest.clone()).count_ones() > 1 => Pattern::OpenFour,
        (1, _) => Pattern::Four,
        (2, _) => {
            let shared = |a| nearest.clone().filter(move |&b| b != a).map(move |b| a & b);
            match all(&mut nearest.clone().flat_map(shared)).count_ones() {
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

/// The patterns of two sides in one byte, the first in the low half. A wall is held by both.
pub(super) fn classify_both([first, second]: [u64; 2], length: u8) -> u8 {
    classify(first & !second, second, length) as u8
        | (classify(second & !first, first, length) as u8) << 4
}

/// [`classify_both`] for the nine cells around a free one, indexed by `first | second << 9`.
pub(super) type PairTable = [u8; 1 << 18];

/// Longer lines have too many neighbours for a table.
pub(super) fn pair_table(length: u8) -> Option<&'static PairTable> {
    static TABLES: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; _];
    let table = TABLES.get(usize::from(length - 3))?.get_or_init(|| {
        let mut one_side = vec![0; 1 << 18];
        for (own, blocked) in (0..512).flat_map(|own| (0..512).map(move |blocked| (own, blocked))) {
            if own & blocked == 0 && (own | blocked) & 16 == 0 {
                let [near_own, near_blocked] =
                    [own, blocked].map(|cells: usize| cells as u64 >> (5 - length));
                one_side[own | blocked << 9] = classify(near_own, near_blocked, length) as u8;
            }
        }
        let of = |own: usize, other: usize| one_side[own & !other | other << 9];
        (0..1 << 18).map(|at| of(at & 511, at >> 9) | of(at >> 9, at & 511) << 4).collect()
    });
    table.as_slice().try_into().ok()
}

/// A *blend* is the four patterns of a cell in any order, and this is how many there are.
pub(super) const BLENDS: usize = PATTERNS * (PATTERNS + 1) * (PATTERNS + 2) * (PATTERNS + 3) / 24;

/// The patterns of each blend, strongest first.
pub(super) fn blends() -> impl Iterator<Item = [u8; 4]> {
    let all = (0..=u16::MAX).map(unpack);
    all.filter(|blend| usize::from(blend[0]) < PATTERNS && blend.is_sorted_by(|a, b| a >= b))
}

/// The number of the blend, for four patterns in a nibble each.
pub(super) static BLEND_OF: LazyLock<[u16; 1 << 16]> = LazyLock::new(|| {
    let blends: Vec<_> = blends().collect();
    std::array::from_fn(|packed| {
        let mut blend = unpack(packed as u16);
        blend.sort_by(|a, b| b.cmp(a));
        blends.binary_search(&blend).unwrap_or(0) as u16
    })
});

fn unpack(patterns: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| (patterns >> shift & 15) as u8)
}

pub(super) fn threat_of([best, next, ..]: [u8; 4]) -> Threat {
    let [best, next] = [best, next].map(|pattern| move |least: Pattern| pattern >= least as u8);
    match () {
        () if best(Pattern::Five) => Threat::Five,
        () if best(Pattern::OpenFour) || next(Pattern::Four) => Threat::Fork,
        () if best(Pattern::Four) && next(Pattern::Three) => Threat::FourAndThree,
        () if best(Pattern::Four) && next(Pattern::NarrowTwo) => Threat::Four,
        () if best(Pattern::Four) => Threat::BareFour,
        () if next(Pattern::Three) => Threat::TwoThrees,
        () if best(Pattern::Three) => Threat::Three,
        () => Threat::None,
    }
}
