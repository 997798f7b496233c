//! The web page and the page around Swagger UI, embedded with their files.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use include_dir::{Dir, DirEntry, include_dir};
use sha2::{Digest, Sha256};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/assets");
const INLINE_SCRIPT: &str = include_str!("../web/reload.js");

/// Names this set of files in their addresses, so that no page mixes the modules of two builds.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    hash_files(&ASSETS, &mut hash);
    hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
});

pub(crate) static PAGE: LazyLock<String> = LazyLock::new(|| {
    let page = naming_the_build(include_str!("../web/index.html"));
    page.replace("<script></script>", &format!("<script>{INLINE_SCRIPT}</script>"))
});

pub(crate) static DOCS_PAGE: LazyLock<String> =
    LazyLock::new(|| naming_the_build(include_str!("../web/docs.html")));

/// What a content security policy calls the page's one inline script.
pub(crate) fn inline_script_hash() -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(INLINE_SCRIPT)))
}

/// The file that is served as `/assets/{build}/{path}`.
pub(crate) fn asset(build: &str, path: &str) -> Option<&'static [u8]> {
    if build != *BUILD {
        return None;
    }
    Some(ASSETS.get_file(path)?.contents())
}

fn naming_the_build(html: &str) -> String {
    html.replace("assets/", &format!("assets/{}/", *BUILD))
}

fn hash_files(folder: &Dir, hash: &mut Sha256) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => hash_files(inner, hash),
            DirEntry::File(file) => hash.update(file.contents()),
        }
    }
}
