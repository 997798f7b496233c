//! What the fuzzers share: inputs as large as the limits allow, a worker's stack, and a time limit.

use std::{
    thread,
    time::{Duration, Instant},
};

/// Rust's default for a new thread, and so that of an HTTP worker. The main thread has four times as much.
const WORKER_STACK_BYTES: usize = 2 << 20;
/// Ten times the 20 ms that a request may hold a worker, since the fuzzer's build is that much slower.
const TIME_LIMIT: Duration = Duration::from_millis(200);
const TRIES: usize = 3;

/// After this byte, the next says how often to repeat the one before, in fours.
const RUN: u8 = 0xFE;
/// What stands between two of these is repeated until the input is as long as it may be.
const FILL: u8 = 0xFF;

/// The input with its runs and fills written out, in at most `most` bytes. Mutation alone would
/// never repeat one piece thousands of times, which is what deepens a stack or slows a reader.
pub fn stretched(input: &[u8], most: usize) -> Vec<u8> {
    let mut with_runs: Vec<u8> = Vec::new();
    let mut bytes = input.iter().copied();
    while let Some(byte) = bytes.next().filter(|_| with_runs.len() < most) {
        match with_runs.last() {
            Some(&last) if byte == RUN => {
                with_runs.resize(with_runs.len() + 4 * usize::from(bytes.next().unwrap_or(0)), last)
            }
            _ => with_runs.push(byte),
        }
    }
    let pieces: Vec<&[u8]> = with_runs.split(|&byte| byte == FILL).collect();
    let room_for_each = most.saturating_sub(with_runs.len()) / (pieces.len() / 2).max(1);
    let mut whole = Vec::new();
    for (nth, piece) in pieces.iter().enumerate() {
        let is_a_fill = nth % 2 == 1 && !piece.is_empty();
        whole.extend(piece.repeat(if is_a_fill { 1 + room_for_each / piece.len() } else { 1 }));
    }
    whole.truncate(most);
    whole
}

/// Runs `read` on a worker's stack. It fails if each of a few tries takes too long.
pub fn as_a_worker(read: impl Fn() + Sync) {
    let is_in_time = |_| {
        let began = Instant::now();
        read();
        began.elapsed() < TIME_LIMIT
    };
    let tries = || assert!((0..TRIES).any(is_in_time), "it takes over {TIME_LIMIT:?}");
    thread::scope(|scope| {
        thread::Builder::new().stack_size(WORKER_STACK_BYTES).spawn_scoped(scope, tries).unwrap();
    });
}
