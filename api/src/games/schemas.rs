//! The schemas of the fields that choose the rules, which several requests have.

use tictactoe_engine::Shape;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        KnownFormat, Object, ObjectBuilder, RefOr, Schema, SchemaFormat, Type, schema::SchemaType,
    },
};

/// A count of cells along the board, in a query.
pub struct Side;

impl PartialSchema for Side {
    fn schema() -> RefOr<Schema> {
        length(Type::Integer.into()).into()
    }
}

impl ToSchema for Side {}

pub fn size() -> Object {
    field("Cells along each side of a square board. By default the variant's own: 3 in `standard`.")
}

pub fn size_of_a_board() -> Object {
    field(
        "Cells along each side of a square board. By default what a `board` shows, or the variant's own: 3 in `standard`.",
    )
}

pub fn width() -> Object {
    field("Cells in a row. Send it with `height`, in place of `size`.")
}

pub fn height() -> Object {
    field(
        "Cells in a column. The shorter side sets the default `win_length`, and the longer its limit.",
    )
}

pub fn win_length() -> Object {
    field("Marks in a row that win. By default 3 on 3×3, and 4 on larger boards up to 6×6; then 5.")
}

fn field(description: &str) -> Object {
    length(SchemaType::from_iter([Type::Integer, Type::Null]))
        .description(Some(description))
        .build()
}

fn length(kind: SchemaType) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(kind)
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64)))
        .minimum(Some(Shape::MIN_SIDE))
        .maximum(Some(Shape::MAX_SIDE))
}
