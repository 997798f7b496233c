//! No text makes the id parser panic, and whatever it accepts is a legal game's one id.

#![no_main]

use test_support::forgery;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    forgery::assert_legal_and_canonical(&String::from_utf8_lossy(bytes));
    forgery::assert_legal_and_canonical(&forgery::sealed(bytes));
});
