//! Digests that show whether a saved result has been edited.

const SEAL: &str = "<!-- sim ";
const SEAL_END: &str = " -->";

/// FNV-1a.
pub(crate) fn digest<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> String {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A page with its own digest in a comment, since it may be saved with no manifest beside it.
pub(crate) fn sealed(mut page: String) -> String {
    let seal = format!("{SEAL}{}{SEAL_END}", digest(page.as_bytes()));
    page.insert_str(page.rfind("</html>").unwrap_or(page.len()), &seal);
    page
}

/// Whether this is a page that this crate drew, and that nobody has edited since.
pub fn is_unedited_page(page: &str) -> bool {
    let Some((before, rest)) = page.rsplit_once(SEAL) else { return false };
    rest.split_once(SEAL_END).is_some_and(|(seal, after)| {
        seal == digest(before.as_bytes().iter().chain(after.as_bytes()))
    })
}
