//! Runs the lab's studies in the background, for as long as their requests stay open.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame};
use tokio::sync::Mutex;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use trouble_web::Study;

use crate::{Runner, Stop};

/// A study uses every core, so the next waits for it.
static TURN: Mutex<()> = Mutex::const_new(());

/// What a study tells the page. Dropping this, as a closed connection does, stops the study.
pub(super) struct Lines(UnboundedReceiver<String>, Stop);

pub(super) async fn begin(study: Study) -> Lines {
    let (turn, stop) = (TURN.lock().await, Stop::default());
    let (sender, lines) = mpsc::unbounded_channel();
    let runner = Runner::default().with_stop(stop.clone());
    tokio::task::spawn_blocking(move || {
        study.run(runner, move |line| _ = sender.send(line));
        drop(turn);
    });
    Lines(lines, stop)
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|line| Some(Ok(Frame::data(line?.into()))))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.1.request();
    }
}
