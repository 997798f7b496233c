//! Names the build by its sources, so that an entity tag changes whenever an answer may.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::Path,
};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A published package has neither `api` nor `engine`, and its lock file names their versions.
    for source in ["src", "api/src", "engine/src", "Cargo.lock"].map(Path::new) {
        if source.exists() {
            println!("cargo::rerun-if-changed={}", source.display());
            hash_files(source, &mut hasher)?;
        }
    }
    println!("cargo::rustc-env=TICTACTOE_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| hash_files(path, hasher))
}
