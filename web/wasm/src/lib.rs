//! The page's API in a worker of the browser, which `web/page/standalone.js` starts.

// Elsewhere it could not be linked, but it can be linted.
#![cfg(any(target_arch = "wasm32", clippy))]

mod host;

use std::cell::RefCell;

use trouble_bots::Registry;
use trouble_lab::{Runner, Setup};
use trouble_web::{Api, Response};

thread_local! {
    static API: RefCell<Api> = Api::new(&Registry::standard(), &Setup::default(), Vec::new())
        .expect("the presets can be played")
        .into();
}

/// Answers a `request`, which is a method, a path and a body, with a space after the first two.
fn answer(request: &str) {
    let mut parts = request.splitn(3, ' ');
    let [method, path, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
    match API.with_borrow_mut(|api| api.answer(method, path, body.as_bytes())) {
        Response::Now(reply) => {
            host::begin_reply(reply.status);
            host::send(reply.text);
        }
        Response::Later(study) => {
            host::begin_reply(200);
            study.run(Runner::default().inline().with_clock(host::clock), host::send);
        }
    }
}
