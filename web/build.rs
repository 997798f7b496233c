//! Unpacks the three files of Swagger UI that `docs.html` loads. The other 2.6 MB stay out.

use std::{env, error::Error, fs::File, io, path::Path};

use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

fn main() -> Result<(), Box<dyn Error>> {
    // So that a new file is embedded too.
    println!("cargo::rerun-if-changed=web/assets");
    let folder = Path::new(&env::var("OUT_DIR")?).join("swagger-ui");
    std::fs::create_dir_all(&folder)?;
    let mut archive = zip::ZipArchive::new(io::Cursor::new(SWAGGER_UI_VENDORED))?;
    for name in ["index.css", "swagger-ui.css", "swagger-ui-bundle.js"] {
        let is_it = |path: &str| path.ends_with(&format!("/dist/{name}"));
        let index = archive.file_names().position(|path| path.is_ok_and(|path| is_it(&path)));
        let mut packed = archive.by_index(index.ok_or(format!("Swagger UI has no {name}"))?)?;
        io::copy(&mut packed, &mut File::create(folder.join(name))?)?;
    }
    Ok(())
}
