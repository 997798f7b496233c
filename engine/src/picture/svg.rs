use super::{
    Annotations,
    drawing::{Drawing, Figure, Form},
};
use crate::game::Game;

impl Game {
    /// The board as an SVG picture, with the last move framed and the ending lines struck through.
    pub fn svg(&self) -> String {
        self.annotated_svg(Annotations::default())
    }

    /// The same with move numbers or highlighted cells.
    pub fn annotated_svg(&self, annotations: Annotations) -> String {
        let Drawing { size: (width, height), caption, figures } = Drawing::of(self, annotations);
        let figures: String = figures.iter().map(element).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" fill="none" stroke-linecap="round" font-family="system-ui, sans-serif" text-anchor="middle">
<title>{caption}</title>
{figures}</svg>
"#
        )
    }
}

fn element(
    &Figure { class, ref form, colour: [red, green, blue, opacity], stroke }: &Figure,
) -> String {
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let mut style = match stroke {
        Some(width) => format!(r#"stroke="{colour}" stroke-width="{width:.1}""#),
        None => format!(r#"fill="{colour}""#),
    };
    if opacity < u8::MAX {
        style += &format!(r#" opacity="{:.2}""#, f32::from(opacity) / 255.0);
    }
    if !class.is_empty() {
        style += &format!(r#" class="{class}""#);
    }
    let element = match *form {
        Form::Box { centre: (x, y), size: (width, height), radius } => {
            let x = x - width / 2.0;
            let y = y - height / 2.0;
            format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.0}" {style}/>"#
            )
        }
        Form::Ring { centre: (x, y), radius } => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" {style}/>"#)
        }
        Form::Segments(ref segments) => {
            let path: String = segments
                .iter()
                .map(|[(x1, y1), (x2, y2)]| format!("M{x1:.1} {y1:.1} {x2:.1} {y2:.1}"))
                .collect();
            format!(r#"<path d="{path}" {style}/>"#)
        }
        Form::Label { centre: (x, y), height, ref text } => {
            format!(
                r#"<text x="{x}" y="{:.0}" font-size="{height}" {style}>{text}</text>"#,
                y + 0.35 * height
            )
        }
    };
    element + "\n"
}
