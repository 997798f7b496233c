//! Notices that the database or its log is no longer at its path. SQLite would go on writing to the
//! removed file, and the changes would be lost at the next start.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub(super) struct Files {
    database: Opened,
    log: Opened,
    log_index: Opened,
}

struct Opened {
    path: PathBuf,
    inode: Option<u64>,
}

impl Files {
    pub fn of(path: &Path) -> io::Result<Self> {
        Ok(Self {
            database: Opened::at(path.into()),
            log: Opened::at(beside(path, "-wal")?),
            log_index: Opened::at(beside(path, "-shm")?),
        })
    }

    pub fn are_in_place(&self) -> bool {
        self.database.is_in_place() && self.log.is_in_place()
    }

    /// SQLite would apply the log of a database that is gone to the next one, and corrupt that.
    pub fn set_an_orphaned_log_aside(&self) {
        for file in [&self.log, &self.log_index] {
            if file.is_in_place() && !self.database.is_in_place() {
                let _ = fs::rename(&file.path, file.path.with_added_extension("orphaned"));
            }
        }
    }
}

/// Whether the database at `path` may lack changes that its log has.
pub(super) fn has_a_log(path: &Path) -> bool {
    beside(path, "-wal").and_then(fs::metadata).is_ok_and(|log| log.len() > 0)
}

/// SQLite keeps the log beside the file that a link leads to.
fn beside(database: &Path, suffix: &str) -> io::Result<PathBuf> {
    let mut name = database.canonicalize()?.into_os_string();
    name.push(suffix);
    Ok(name.into())
}

impl Opened {
    fn at(path: PathBuf) -> Self {
        Self { inode: inode(&path), path }
    }

    fn is_in_place(&self) -> bool {
        inode(&self.path) == self.inode
    }
}

#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Elsewhere an open file cannot be removed.
#[cfg(not(unix))]
fn inode(path: &Path) -> Option<u64> {
    path.exists().then_some(0)
}
