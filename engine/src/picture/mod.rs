//! Boards drawn, as text and as pictures.

mod svg;
mod text;
