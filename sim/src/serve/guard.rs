//! Keeps other sites out. Any page in the user's browser can send requests to this machine.

use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;
use hyper::{Method, StatusCode};
use trouble_web::Reply;

pub(super) fn check(request: &Parts) -> Result<(), Reply> {
    let header = |name: &str| request.headers.get(name).map(|v| v.to_str().unwrap_or_default());
    let forbidden = |message| Err(Reply::refusal(StatusCode::FORBIDDEN.into(), message));

    // A site can point its own name at this machine, but its requests then carry that name.
    let Some(host) = header(HOST.as_str()).filter(|host| is_this_machine(host)) else {
        return forbidden("This server answers only to the names 127.0.0.1 and localhost.");
    };
    let is_foreign =
        header(ORIGIN.as_str()).is_some_and(|origin| origin != format!("http://{host}"));
    // Browsers send no origin with an image or a link. A link to the board itself does no harm.
    let is_embedded = matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"))
        && request.uri.path() != "/";
    if is_foreign || is_embedded {
        return forbidden("This server answers only to its own page.");
    }
    // No form can send this type, and no foreign script can without asking first.
    let media_type = header(CONTENT_TYPE.as_str()).and_then(|value| value.split(';').next());
    let is_json = media_type.is_some_and(|it| it.trim().eq_ignore_ascii_case("application/json"));
    if request.method == Method::POST && !is_json {
        let message = "Send JSON, with the header Content-Type: application/json.";
        return Err(Reply::refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE.into(), message));
    }
    Ok(())
}

/// Any port will do, since a tunnel may change it.
fn is_this_machine(host: &str) -> bool {
    let is_loopback = |name: &str| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    !host.contains('@') && host.parse::<Authority>().is_ok_and(|found| is_loopback(found.host()))
}
