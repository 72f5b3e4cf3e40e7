//! The page on which Trouble is played, watched and studied, and the one JSON API behind it.
//!
//! The page's own files are in `page/src`. A host passes each request to [`Api::answer`], which
//! keeps each game in a session, and [`page_of`] makes one file that shows games with no host.

#![forbid(unsafe_code)]

mod api;
mod clicks;
mod form;
mod hints;
mod layout;
mod menu;
mod page;
mod reply;
mod session;
mod sketch;
mod slot;
mod study;
#[cfg(test)]
mod tests;
mod view;

pub use api::{Api, Response};
pub use menu::Room;
pub use page::page_of;
pub use reply::Reply;
pub use study::Study;
