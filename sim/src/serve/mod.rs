//! The server of `sim play` and `sim lab`. A request passes from [`http`] through [`guard`] to the page's API.

mod guard;
mod http;
mod studies;

pub(crate) use http::serve;
