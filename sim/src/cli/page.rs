//! The flags of the commands that put a board in the browser.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use trouble_web::Api;

use super::{console, count};
use crate::Error;
use crate::serve::serve;

/// A steady port lets the browser remember the pace and the sound.
const USUAL_PORT: u16 = 8028;

#[derive(Args)]
pub(super) struct PageFlags {
    /// The port on 127.0.0.1, or 0 for any free one [default: 8028, if it is free]
    #[arg(long, value_name = "N", value_parser = count::port)]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

impl PageFlags {
    /// Prints the address, opens it, and answers until the process ends.
    pub(super) fn serve(&self, api: Api, seed: u64) -> Result<(), Error> {
        let stopped = |error| Error::failed(format!("the server stopped: {error}"));
        let listener = self.bind()?;
        let url = format!("http://{}/", listener.local_addr().map_err(stopped)?);
        console::print(&format!("{url}\n"))?;
        console::note(format_args!(
            "The page is at that address, with seed {seed}. Ctrl-C stops it."
        ));
        if !self.no_open
            && let Err(error) = open::that_detached(&url)
        {
            console::warn(format_args!("no browser started ({error}); open the address yourself"));
        }
        serve(listener, api).map_err(stopped)
    }

    fn bind(&self) -> Result<TcpListener, Error> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = match bind(port) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => bind(0),
            bound => bound,
        };
        bound.map_err(|error| {
            let reason = error.kind();
            Error::input(format!(
                "cannot listen on port {port}: {reason}; --port 0 finds a free one"
            ))
        })
    }
}
