//! The server of `sim play`. A request passes from [`http`] through [`guard`] to the page's API.

mod guard;
mod http;

pub(crate) use http::serve;
