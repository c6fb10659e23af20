#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| mahbousa::fuzz::tournaments(text));
