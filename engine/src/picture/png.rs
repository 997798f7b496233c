use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{
    Annotations,
    drawing::{Drawing, Figure, Form},
    font,
};
use crate::game::Game;

impl Game {
    /// The picture of [`Self::svg`] as a PNG, at most 704 pixels on a side.
    pub fn png(&self) -> Vec<u8> {
        self.annotated_png(Annotations::default())
    }

    /// The same with move numbers or highlighted cells.
    pub fn annotated_png(&self, annotations: Annotations) -> Vec<u8> {
        let Drawing { size: (width, height), figures, .. } = Drawing::of(self, annotations);
        let mut pixels = Pixmap::new(width as u32, height as u32).expect("every board has an area");
        figures.iter().for_each(|figure| paint(&mut pixels, figure));
        pixels.encode_png().expect("writing pixels of a valid size to memory cannot fail")
    }
}

fn paint(pixels: &mut Pixmap, Figure { form, colour, stroke, .. }: &Figure) {
    let Some(path) = outline(form) else { return };
    let mut paint = Paint::default();
    let [red, green, blue, opacity] = *colour;
    paint.set_color_rgba8(red, green, blue, opacity);
    let stroke = if let Form::Label { height, .. } = form { Some(0.09 * height) } else { *stroke };
    match stroke {
        Some(width) => {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixels.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
        None => pixels.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
    }
}

fn outline(form: &Form) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *form {
        Form::Box { centre: (x, y), size: (width, height), radius } => {
            let left = x - width / 2.0;
            let right = x + width / 2.0;
            let top = y - height / 2.0;
            let bottom = y + height / 2.0;
            path.move_to(left, top + radius);
            path.quad_to(left, top, left + radius, top);
            path.line_to(right - radius, top);
            path.quad_to(right, top, right, top + radius);
            path.line_to(right, bottom - radius);
            path.quad_to(right, bottom, right - radius, bottom);
            path.line_to(left + radius, bottom);
            path.quad_to(left, bottom, left, bottom - radius);
            path.close();
        }
        Form::Ring { centre: (x, y), radius } => path.push_circle(x, y, radius),
        Form::Segments(ref segments) => {
            for &[(x1, y1), (x2, y2)] in segments {
                path.move_to(x1, y1);
                path.line_to(x2, y2);
            }
        }
        Form::Label { centre, height, ref text } => font::write(&mut path, text, centre, height),
    }
    path.finish()
}
