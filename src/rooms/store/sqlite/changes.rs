//! The statements that change the tables.

use std::slice;

use rusqlite::{Connection, OptionalExtension, params};

use crate::rooms::store::{Entry, Insertion, Note};

/// More than a room takes, so that a disk with no space for one fails the probe too.
pub(super) const PROBE_BYTES: usize = 16 * 1024;

pub(super) enum Change {
    Insert {
        entry: Entry,
        max_rooms: u32,
    },
    Swap {
        expected: String,
        entry: Entry,
    },
    SwapNote {
        note: Note,
        now_ms: i64,
    },
    /// Writes a row that is no room, and has expired already.
    AddProbe {
        now_ms: i64,
    },
    RemoveProbe,
}

impl Change {
    pub fn apply(&self, connection: &Connection) -> rusqlite::Result<Insertion> {
        match self {
            Self::Insert { entry, max_rooms } => insert(connection, entry, *max_rooms),
            Self::Swap { expected, entry } => swap(connection, expected, entry),
            Self::SwapNote { note, now_ms } => swap_note(connection, note, *now_ms),
            Self::AddProbe { now_ms } => {
                let sql = "INSERT OR REPLACE INTO rooms VALUES ('', hex(randomblob(?)), ?)";
                connection.execute(sql, [PROBE_BYTES as i64 / 2, *now_ms])?;
                Ok(Insertion::Done)
            }
            Self::RemoveProbe => {
                connection.execute("DELETE FROM rooms WHERE code = ''", [])?;
                Ok(Insertion::Done)
            }
        }
    }
}

/// Also removes what has expired, so the file never holds more than `max_rooms`.
fn insert(connection: &Connection, entry: &Entry, max_rooms: u32) -> rusqlite::Result<Insertion> {
    if !notes_hold(connection, &entry.notes)? {
        return Ok(Insertion::Conflict);
    }
    connection
        .prepare_cached("DELETE FROM rooms WHERE expires_ms <= ?")?
        .execute([entry.now_ms])?;
    remove_expired_notes(connection, entry.now_ms)?;
    let live: u32 = connection.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?;
    if live >= max_rooms {
        return Ok(Insertion::Full);
    }
    let values = params![entry.code.to_string(), entry.record, entry.expires_ms];
    if connection.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?)", values)? == 0 {
        return Ok(Insertion::Conflict);
    }
    write_notes(connection, &entry.notes)?;
    Ok(Insertion::Done)
}

fn swap(connection: &Connection, expected: &str, entry: &Entry) -> rusqlite::Result<Insertion> {
    if !notes_hold(connection, &entry.notes)? {
        return Ok(Insertion::Conflict);
    }
    let sql = "UPDATE rooms SET record = ?, expires_ms = ? WHERE code = ? AND record = ?";
    let values = params![entry.record, entry.expires_ms, entry.code.to_string(), expected];
    if connection.prepare_cached(sql)?.execute(values)? == 0 {
        return Ok(Insertion::Conflict);
    }
    write_notes(connection, &entry.notes)?;
    Ok(Insertion::Done)
}

fn swap_note(connection: &Connection, note: &Note, now_ms: i64) -> rusqlite::Result<Insertion> {
    let notes = slice::from_ref(note);
    if !notes_hold(connection, notes)? {
        return Ok(Insertion::Conflict);
    }
    remove_expired_notes(connection, now_ms)?;
    write_notes(connection, notes)?;
    Ok(Insertion::Done)
}

fn remove_expired_notes(connection: &Connection, now_ms: i64) -> rusqlite::Result<()> {
    connection.prepare_cached("DELETE FROM notes WHERE expires_ms <= ?")?.execute([now_ms])?;
    Ok(())
}

pub(super) fn read_note(connection: &Connection, name: &str) -> rusqlite::Result<Option<String>> {
    let mut select = connection.prepare_cached("SELECT text FROM notes WHERE name = ?")?;
    select.query_row([name], |row| row.get(0)).optional()
}

fn notes_hold(connection: &Connection, notes: &[Note]) -> rusqlite::Result<bool> {
    for note in notes {
        if read_note(connection, &note.name)?.unwrap_or_default() != note.expected {
            return Ok(false);
        }
    }
    Ok(true)
}

fn write_notes(connection: &Connection, notes: &[Note]) -> rusqlite::Result<()> {
    for note in notes {
        let mut write =
            connection.prepare_cached("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)")?;
        write.execute(params![note.name, note.text, note.expires_ms])?;
    }
    Ok(())
}
