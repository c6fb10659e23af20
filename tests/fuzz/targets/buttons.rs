#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| mahbousa_fuzz::checks::buttons(text));
