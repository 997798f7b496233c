//! Games from the files of other programs.

use actix_web::post;
use tictactoe_api::{
    games::files::{RecordQuery, RecordView, read},
    problem::Code::*,
};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::api::{
    extract::{FileBody, Query},
    reply::{Answer, Reply},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(read_record);
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct File(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

/// Read a game file
///
/// The body is an SGF file or a Gomocup `.psq` file as it was saved, of up to 256 KiB. Nothing is
/// stored: keep the game's `id`.
#[utoipa::path(
    tag = "games",
    params(RecordQuery),
    request_body(
        content = inline(File),
        content_type = "application/octet-stream",
        example = "(;GM[4]SZ[15]PB[Black]PW[White]RE[B+R];B[hh];W[ii])",
    ),
    responses((status = 200, body = RecordView, description = "The game, its players and its result.")),
    extensions(("x-problems" = json!([InvalidRules, InvalidRecord]))),
)]
#[post("/v1/records")]
async fn read_record(Query(query): Query<RecordQuery>, FileBody(file): FileBody) -> Answer {
    Reply::json(&read(query, &file)?)
}
