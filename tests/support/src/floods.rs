//! Requests that are as costly to read as any of their size that we know.

pub const MOST_BODY_BYTES: usize = 256 * 1024;
pub const MOST_QUERY_BYTES: usize = 16 * 1024;

/// A POST that fills a part of the limits.
pub struct Flood {
    pub name: &'static str,
    pub path: String,
    pub body: String,
    /// What the whole of it is answered with.
    pub status: u16,
}

/// Each fills one `part` in so many of the limits on a body and a query.
pub fn floods(part: usize) -> Vec<Flood> {
    let most = MOST_BODY_BYTES / part;
    let filled = |bytes: usize, [start, piece, end]: [&str; 3]| {
        format!("{start}{}{end}", piece.repeat((bytes - start.len() - end.len()) / piece.len()))
    };
    let body = |parts| filled(most, parts);
    let query = |piece| format!("/v1/games?{}", filled(MOST_QUERY_BYTES / part, ["", piece, ""]));
    let games = || "/v1/games".to_owned();
    let keys: String = (0..most / 12 - 2).map(|nth| format!(r#","k{nth:05}":0"#)).collect();
    let lists = filled(most / 2, ["record=x&", "a&", ""]) + &filled(most / 2, ["", "moves=1&", ""]);
    let hidden_nodes = format!("C([]{}C)[]", ";".repeat(990));
    let fields = [
        ("a form of unknown names and then lists", games(), lists, 400),
        ("a form of one list", games(), body(["record=x&", "moves=1&", ""]), 413),
        ("a query and a form of near names", query("size&"), body(["record=x&", "sizf&", ""]), 400),
        ("a query of other names", query("_&"), body(["record=", "%20", ""]), 422),
        ("a query of one list", query("moves=1&"), body(["record=", "x", ""]), 422),
        ("a name of dashes", games(), body(["record=x&", "-", ""]), 400),
        ("repeated JSON keys", query("size&"), body([r#"{"record":"x""#, r#","a":0"#, "}"]), 400),
        ("different JSON keys", games(), format!(r#"{{"record":"x"{keys}}}"#), 400),
        ("JSON objects as a record", games(), body([r#"{"record":["#, r#"{"":0},"#, "0]}"]), 413),
        ("JSON nested deeply", games(), body([r#"{"record":"#, "[", ""]), 400),
        ("a long text for a list", games(), body([r#"{"record":"","moves":""#, "x", r#""}"#]), 413),
    ];
    let files = [
        ("SGF of rectangles", ["(;GM[4]", "AB[aa:ts]", ")"], 422),
        ("SGF of nodes in values", ["(;GM[4]", &hidden_nodes, ")"], 422),
        ("SGF of branches", ["", "(;", ""], 422),
        ("SGF of games", ["", "(;)", ""], 422),
        ("SGF of values", ["(;PlayerBlack", "[]", ")"], 200),
        ("SGF of properties", ["(;", "C[]", ")"], 200),
        ("SGF of moves", ["(", ";B[aa];W[bb]", ")"], 422),
        ("PSQ of moves", ["Piskvorky 9x9\n", "1,1\n", ""], 422),
        ("PSQ of names", ["Piskvorky 9x9\n", "a\n", ""], 200),
    ];
    let files =
        files.map(|(name, parts, status)| (name, "/v1/records".into(), body(parts), status));
    let all = fields.into_iter().chain(files);
    all.map(|(name, path, body, status)| Flood { name, path, body, status }).collect()
}
