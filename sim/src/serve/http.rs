//! HTTP on the loopback address, with a bound on all that a client can make it hold.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;
use trouble_web::Response::{Later, Now};
use trouble_web::{Api, Reply};

use super::guard;
use super::studies::{self, Lines};

/// Browsers send along the cookies of every other program on `localhost`.
const LARGEST_HEAD: usize = 64 * 1024;
const MOST_CONNECTIONS: usize = 128;
/// How long a client may take over the head of a request, and again over its body.
const PATIENCE: Duration = Duration::from_secs(10);

/// The lab shows reports, which have their styles inside them.
const CONTENT_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Answers until the process ends. All but the lab's studies are on this thread, so the bots of
/// games think one at a time.
pub(crate) fn serve(listener: TcpListener, api: Api) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(accept(listener, api))
}

async fn accept(listener: TcpListener, api: Api) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let api = Arc::new(Mutex::new(api));
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The client left, or the process is short of files for now.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let api = api.clone();
        tokio::spawn(async move {
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_header_size(LARGEST_HEAD)
                .max_buf_size(LARGEST_HEAD)
                .serve_connection(
                    TokioIo::new(stream),
                    service_fn(|request| answer(&api, request)),
                );
            // A client that breaks off or talks nonsense has lost only its own connection.
            _ = connection.await;
            drop(place);
        });
    }
    Ok(())
}

async fn answer(
    api: &Mutex<Api>,
    request: Request<Incoming>,
) -> Result<Response<Either<Full<Bytes>, Lines>>, hyper::http::Error> {
    let (head, body) = request.into_parts();
    let outcome = async {
        guard::check(&head)?;
        let body = read(body).await?;
        let mut api = api.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(api.answer(head.method.as_str(), head.uri.path(), &body))
    };
    let (status, media_type, body) = match outcome.await.unwrap_or_else(Now) {
        Now(Reply { status, media_type, text }) => (status, media_type, Either::Left(text.into())),
        Later(study) => (200, "application/jsonl", Either::Right(studies::begin(*study).await)),
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    response.body(body)
}

async fn read(body: Incoming) -> Result<Bytes, Reply> {
    if body.size_hint().lower() > Api::LARGEST_REQUEST as u64 {
        return Err(Api::too_large());
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, Api::LARGEST_REQUEST).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Api::too_large()),
        Ok(Err(error)) => Err(Reply::refusal(StatusCode::BAD_REQUEST.into(), error)),
        Err(_) => {
            Err(Reply::refusal(StatusCode::REQUEST_TIMEOUT.into(), "The request never ended."))
        }
    }
}
