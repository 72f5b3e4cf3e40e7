//! The functions that the worker's script and this module call in each other.

#![allow(unsafe_code, reason = "the compiler cannot check names that another language supplies")]

use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub(crate) safe fn begin_reply(status: u16);
    safe fn milliseconds() -> f64;
    fn read_request(bytes: *mut u8, length: usize);
    fn write_reply(bytes: *const u8, length: usize);
    fn fill_at_random(bytes: *mut u8, length: usize);
}

#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the script writes no more than `length` bytes.
    unsafe { read_request(request.as_mut_ptr(), length) };
    crate::answer(&String::from_utf8_lossy(&request));
}

/// Sends a part of the reply.
pub(crate) fn send(text: String) {
    // SAFETY: the script copies the bytes before it returns.
    unsafe { write_reply(text.as_ptr(), text.len()) }
}

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Where `getrandom` finds fresh seeds, as `.cargo/config.toml` tells it to.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(bytes: *mut u8, length: usize) -> Result<(), getrandom::Error> {
    // SAFETY: the caller has room for `length` bytes, and the script fills them all.
    unsafe { fill_at_random(bytes, length) };
    Ok(())
}
