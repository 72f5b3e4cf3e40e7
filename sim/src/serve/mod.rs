//! The server of `sim play`. A request passes from [`http`] through [`guard`] to [`api`], which
//! keeps each game in a [`session`], and asks [`hints`] about a position that is being set up.

mod api;
mod clicks;
mod guard;
mod hints;
mod http;
mod menu;
mod session;
mod sketch;

use hyper::StatusCode;

pub(crate) use api::Api;
pub(crate) use hints::Hints;
pub(crate) use http::Server;
pub(crate) use menu::Menu;

use crate::{Error, ErrorKind};

/// Why a request was not met, in words for the player.
#[derive(Debug)]
struct Refusal {
    status: StatusCode,
    message: String,
}

impl Refusal {
    fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::new(StatusCode::UNPROCESSABLE_ENTITY, error),
            _ => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}
