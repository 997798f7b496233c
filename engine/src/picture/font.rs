//! The 30 characters that label a board, as strokes, so that a PNG needs no font file.

use tiny_skia::PathBuilder;

use super::drawing::Point;

/// `M` moves, `L` draws a line and `Q` a curve. A point is two hexadecimal digits, x and y. Digits
/// fill 0 to 6 across and 0 to a down, and small letters stand between 3 and a.
fn strokes(character: char) -> &'static str {
    match character {
        '0' => "M30 Q6065 Q6a3a Q0a05 Q0030",
        '1' => "M12 L40 L4a",
        '2' => "M02 Q1030 Q6063 Q6436 L0a L6a",
        '3' => "M01 Q1030 Q6062 Q6525 Q6567 Q6a3a Q1a09",
        '4' => "M5a L50 L07 L77",
        '5' => "M60 L10 L05 Q1434 Q6467 Q6a3a Q1a09",
        '6' => "M50 Q0006 Q0a3a Q6a67 Q6434 Q1406",
        '7' => "M00 L60 L2a",
        '8' => "M30 Q6062 Q6435 Q0608 Q0a3a Q6a68 Q6635 Q0402 Q0030",
        '9' => "M1a Q6a64 Q6030 Q0003 Q0636 Q5664",
        'a' => "M14 Q2333 Q6366 L6a M66 Q0608 Q0a2a Q5a68",
        'b' => "M00 L0a M06 Q0333 Q6366 Q6a3a Q0a07",
        'c' => "M54 Q4333 Q0306 Q0a3a Q4a59",
        'd' => "M60 L6a M66 Q6333 Q0306 Q0a3a Q6a67",
        'e' => "M06 L66 Q6333 Q0306 Q0a3a Q5a69",
        'f' => "M60 Q3033 L3a M14 L54",
        'g' => "M63 L6a Q6d3d Q2d1c M66 Q6333 Q0306 Q0939 Q6966",
        'h' => "M00 L0a M06 Q0333 Q6366 L6a",
        'i' => "M34 L3a M30 L31",
        'j' => "M44 L4b Q4d1d M40 L41",
        'k' => "M10 L1a M63 L17 M36 L6a",
        'l' => "M30 L3a",
        'm' => "M03 L0a M05 Q0323 Q4345 L4a M45 Q4363 Q8385 L8a",
        'n' => "M03 L0a M06 Q0333 Q6366 L6a",
        'o' => "M33 Q6366 Q6a3a Q0a06 Q0333",
        'p' => "M03 L0d M06 Q0333 Q6366 Q6a3a Q0a07",
        'q' => "M63 L6d M66 Q6333 Q0306 Q0a3a Q6a67",
        'r' => "M13 L1a M16 Q1343 Q5364",
        's' => "M54 Q4333 Q0305 Q0636 Q6768 Q6a3a Q1a09",
        _ => "M21 L28 Q2a5a M03 L53",
    }
}

/// Adds `text` around `centre`, as large as a font of this `height` would set it.
pub(super) fn write(path: &mut PathBuilder, text: &str, (x, y): Point, height: f32) {
    const ADVANCE: f32 = 9.0;
    let unit = 0.068 * height;
    for (nth, character) in text.chars().enumerate() {
        let left = x + unit * (ADVANCE * (nth as f32 - text.len() as f32 / 2.0) + 1.5);
        for stroke in strokes(character).split(' ') {
            let digits: Vec<f32> = stroke[1..]
                .chars()
                .filter_map(|digit| digit.to_digit(16))
                .map(|n| n as f32)
                .collect();
            let points: Vec<Point> = digits
                .chunks(2)
                .map(|at| (left + unit * at[0], y + unit * (at[1] - 5.0)))
                .collect();
            match (&stroke[..1], &points[..]) {
                ("M", &[(x, y)]) => path.move_to(x, y),
                (_, &[(x, y)]) => path.line_to(x, y),
                (_, &[(x1, y1), (x, y)]) => path.quad_to(x1, y1, x, y),
                _ => {}
            }
        }
    }
}
