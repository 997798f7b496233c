//! A *vicinity* is what lies within four steps of a free cell along one direction. It has an arm to
//! either side, which the edge of the board may cut short.

/// An arm's cells are its digits in base 3, the nearest lowest: 0 is free, 1 is the opener and 2 the other side.
const DIGITS: [u16; REACH] = [1, 3, 9, 27];
const REACH: usize = 4;
/// The first number of the arms of each length.
const FIRST_ARM: [u16; REACH + 1] = [0, 1, 4, 13, 40];
const ARMS: u16 = 121;

pub(crate) const VICINITIES: usize = ARMS as usize * ARMS as usize;
/// How many views there are. See [`Vicinity::view`].
pub const VIEWS: usize = ARMS as usize * (ARMS as usize + 1) / 2;

/// The number of the arm before the cell, times [`ARMS`], plus that of the arm after it.
#[derive(Clone, Copy, Default)]
pub struct Vicinity(pub(crate) u16);

impl Vicinity {
    /// Around `bit` of a line that holds each side's `marks`. Cells off the board are held by both.
    pub(crate) fn of(marks: [u64; 2], bit: u8) -> Self {
        let arm = |sign: i32| {
            let mut length = 0;
            let mut digits = 0;
            while length < REACH {
                let at = i32::from(bit) + sign * (length as i32 + 1);
                let digit = (marks[0] >> at & 1 | (marks[1] >> at & 1) << 1) as u16;
                if digit == 3 {
                    break;
                }
                digits += digit * DIGITS[length];
                length += 1;
            }
            FIRST_ARM[length] + digits
        };
        Self(arm(-1) * ARMS + arm(1))
    }

    /// Once `side` has a mark from which the cell lies so many `steps` further along the line.
    #[inline(always)]
    pub(crate) fn with_mark(self, side: usize, steps: i8) -> Self {
        // By the steps, from -8. A mark beyond the vicinity changes nothing.
        const PLACES: [u16; 16] =
            [0, 0, 0, 0, 27, 9, 3, 1, 0, ARMS, 3 * ARMS, 9 * ARMS, 27 * ARMS, 0, 0, 0];
        Self(self.0 + (PLACES[(steps + 8) as usize % 16] << side))
    }

    /// A *view* is a vicinity as one side sees it, with its own marks as the opener's and its arms in any order.
    pub fn view(self, side: usize) -> usize {
        let before = arm_for(side, self.0 / ARMS);
        let after = arm_for(side, self.0 % ARMS);
        let greater = usize::from(before.max(after));
        greater * (greater + 1) / 2 + usize::from(before.min(after))
    }
}

fn arm_for(side: usize, arm: u16) -> u16 {
    if side == 0 {
        return arm;
    }
    let first = FIRST_ARM.into_iter().rfind(|&first| first <= arm).unwrap_or(0);
    let swapped = |place: u16| (3 - (arm - first) / place % 3) % 3 * place;
    first + DIGITS.into_iter().map(swapped).sum::<u16>()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vicinity around the `*`, where `#` is off the board.
    fn vicinity(line: &str) -> Vicinity {
        let marks = |own| {
            let held = line.char_indices().filter(|&(_, cell)| cell == own || cell == '#');
            held.map(|(bit, _)| 1 << bit).sum()
        };
        Vicinity::of([marks('X'), marks('O')], line.find('*').unwrap() as u8)
    }

    #[test]
    fn a_view_ignores_the_direction_and_tells_an_edge_from_a_mark() {
        assert_eq!(vicinity("##-X*-OO-").view(0), vicinity("-XX-*O-##").view(1));
        assert_ne!(vicinity("##-X*-OO-").view(0), vicinity("##-X*-OO-").view(1));
        assert_ne!(vicinity("#--X*----").view(0), vicinity("O--X*----").view(0));
        assert_eq!(vicinity("OOOO*OOOO").view(0), VIEWS - 1);
    }
}
