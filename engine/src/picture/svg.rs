use crate::game::{Cell, Game, Mark, Status, completed_lines};

const PITCH: u16 = 100;
const MARGIN: u16 = 10;
const X_COLOUR: &str = "#c8402b";
const O_COLOUR: &str = "#0f6f86";
const INK: &str = "#26221c";
const FAINT_INK: &str = "#7a7263";
const PAPER: &str = "#e9e2d3";
const TILE: &str = "#fffdf8";
const WINNING_TILE: &str = "#ffe9a8";

impl Game {
    /// The board as an SVG picture, with the last move framed and winning lines struck through.
    pub fn svg(&self) -> String {
        let rules = self.position().rules();
        let side = u16::from(rules.size()) * PITCH + 2 * MARGIN;
        let title = self.caption();
        let cells: String = rules.cells().iter().map(|cell| self.draw_cell(cell)).collect();
        let strikes = self.draw_winning_lines();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" role="img" fill="none" stroke-width="11" stroke-linecap="round" font-family="system-ui, sans-serif" font-size="22" text-anchor="middle">
<title>{title}</title>
<rect width="{side}" height="{side}" rx="22" fill="{PAPER}"/>
{cells}{strikes}</svg>
"#
        )
    }

    fn caption(&self) -> String {
        let standing = match self.position().status() {
            Status::InProgress { turn } => format!("{turn} to move"),
            Status::Won { winner, .. } => format!("{winner} wins"),
            Status::Draw => "a draw".to_owned(),
        };
        match self.last_move() {
            Some((mark, cell)) => format!("Tic-tac-toe: {mark} took cell {cell}, {standing}"),
            None => format!("Tic-tac-toe: {standing}"),
        }
    }

    fn centre(&self, cell: Cell) -> (u16, u16) {
        let (row, col) = self.position().rules().row_col(cell);
        let along = |step: u8| MARGIN + u16::from(step) * PITCH - PITCH / 2;
        (along(col), along(row))
    }

    fn draw_cell(&self, cell: Cell) -> String {
        let (x, y) = self.centre(cell);
        let fill = if self.position().winning_cells().contains(cell) { WINNING_TILE } else { TILE };
        let frame = if self.moves().last() == Some(&cell) {
            format!(r#" class="last-move" stroke="{INK}" stroke-width="3""#)
        } else {
            String::new()
        };
        let content = match self.position().board().mark_at(cell) {
            Some(Mark::X) => {
                format!(r#"<path class="x" d="M-22-22 22 22M22-22-22 22" stroke="{X_COLOUR}"/>"#)
            }
            Some(Mark::O) => format!(r#"<circle class="o" r="25" stroke="{O_COLOUR}"/>"#),
            None => format!(r#"<text y="8" fill="{FAINT_INK}">{cell}</text>"#),
        };
        format!(
            r#"<g transform="translate({x} {y})"><rect x="-46" y="-46" width="92" height="92" rx="13" fill="{fill}"{frame}/>{content}</g>
"#
        )
    }

    fn draw_winning_lines(&self) -> String {
        let position = self.position();
        let strike = |from: Cell, to: Cell| {
            let ((x1, y1), (x2, y2)) = (self.centre(from), self.centre(to));
            format!(
                r#"<path class="winning-line" d="M{x1} {y1} {x2} {y2}" stroke="{INK}" stroke-width="6"/>
"#
            )
        };
        let Some(winner) = position.winner() else { return String::new() };
        completed_lines(position.rules(), position.board().cells_of(winner))
            .filter_map(|line| Some(strike(line.first()?, line.iter().last()?)))
            .collect()
    }
}
