//! No text makes the id parser panic, and whatever it accepts is a legal game's one id.

#![no_main]

mod harness;

use test_support::forgery;

/// A little more than any id has.
const MOST_BYTES: usize = 700;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bytes = harness::stretched(input, MOST_BYTES);
    harness::as_a_worker(|| {
        forgery::assert_legal_and_canonical(&String::from_utf8_lossy(&bytes));
        forgery::assert_legal_and_canonical(&forgery::sealed(&bytes));
    });
});
