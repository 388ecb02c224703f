//! Syzygy tables, behind their checksum. An input is a table's name, a space, and its bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(space) = bytes.iter().position(|&byte| byte == b' ') else { return };
    let Ok(name) = str::from_utf8(&bytes[..space]) else { return };
    plywood_chess::look_up_in(name, bytes[space + 1..].to_vec(), 0);
});
