//! The server of `sim play`. A request passes from [`http`] through [`guard`] to [`api`], which
//! keeps each game in a [`session`], and asks [`hints`] about a position that is being set up.

mod api;
mod clicks;
mod guard;
mod hints;
mod http;
mod menu;
mod refusal;
mod session;
mod sketch;

pub(crate) use api::Api;
pub(crate) use hints::Hints;
pub(crate) use http::Server;
pub(crate) use menu::Menu;
use refusal::Refusal;
