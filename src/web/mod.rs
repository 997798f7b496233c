//! The web page and the page around Swagger UI, embedded as they are written.

pub(crate) const PAGE: &str = include_str!("index.html");
pub(crate) const DOCS_PAGE: &str = include_str!("docs.html");

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        /// The file that is served as `/assets/{name}`.
        pub(crate) fn asset(name: &str) -> Option<&'static str> {
            match name {
                $($name => Some(include_str!(concat!("assets/", $name))),)*
                _ => None,
            }
        }
    };
}

assets![
    "address.js",
    "api.js",
    "app.js",
    "board.js",
    "docs.js",
    "dom.js",
    "invite.js",
    "local.js",
    "notice.js",
    "online.js",
    "review.js",
    "setup.js",
    "sound.js",
    "storage.js",
    "stream.js",
    "table.js",
    "words.js",
    "base.css",
    "board.css",
    "setup.css",
    "table.css",
    "icon.svg",
];
